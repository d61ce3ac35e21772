// libav, loaded on first use: linking it would add 47 ms and 21 MB to every start.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// MARK: - Loading

// Each gives null once its library is ready, and otherwise the name of the Debian package that is
// missing.

/// Needed by all but `segue_av_shrink`.
const char *segue_av_load_codecs(void);
/// Needed by `segue_av_pixels` and `segue_av_shrink`.
const char *segue_av_load_scaler(void);

typedef enum __attribute__((enum_extensibility(closed))) {
  segue_av_fault_damaged __attribute__((swift_name("damaged"))),
  segue_av_fault_cut_off __attribute__((swift_name("cutOff"))),
  segue_av_fault_unknown_codec __attribute__((swift_name("unknownCodec"))),
  segue_av_fault_too_large __attribute__((swift_name("tooLarge"))),
} segue_av_fault;

/// What one of libav's negative error codes comes to.
segue_av_fault segue_av_fault_of(int error);

// MARK: - Streams

/// One audio or video stream of a file, and its decoder.
typedef struct segue_av segue_av;

typedef struct {
  void *context;
  /// Gives the count of bytes read: 0 at the end, negative on failure.
  int (*read)(void *context, uint8_t *buffer, int size);
  /// As `lseek`. Null for an input that cannot seek.
  int64_t (*seek)(void *context, int64_t offset, int whence);
  /// Negative when it is not known.
  int64_t length;
} segue_av_input;

/// What a stream says of itself. A number that is not known is 0.
typedef struct {
  double seconds;
  int kilobits_per_second;
  int rate;
  int channels;
  const char *codec;
  bool is_lossless;
} segue_av_info;

typedef void (*segue_av_tag_visitor)(void *context, const char *name, const char *value);
/// The title may be null.
typedef void (*segue_av_chapter_visitor)(void *context, double start, const char *title);

/// libav's name for the format that some bytes are in, if it is sure.
const char *segue_av_recognise(const uint8_t *bytes, int size);

/// Opens the best audio or video stream. `demuxer` may name the format. On failure gives null and
/// sets `error`, which is 0 when there is merely no such stream.
segue_av *segue_av_open(segue_av_input input, const char *demuxer, bool video, int *error);
void segue_av_close(segue_av *av);

segue_av_info segue_av_information(segue_av *av);
/// Visits the file's tags, and then the stream's.
void segue_av_visit_tags(segue_av *av, segue_av_tag_visitor visit, void *context);
void segue_av_visit_chapters(segue_av *av, segue_av_chapter_visitor visit, void *context);
/// The length in seconds by reading every packet, for files that state none.
double segue_av_measure(segue_av *av);
/// Goes to a packet at or before a time on the stream's own clock, if the format can.
bool segue_av_seek(segue_av *av, double time);

// MARK: - Sound

/// Interleaved samples, valid until the next call.
typedef struct {
  const float *samples;
  int frames;
  int rate;
  int channels;
  /// A bit for each speaker; 0 when they are not known.
  uint64_t layout;
  /// In seconds on the stream's own clock; NaN when it is not known.
  double time;
} segue_av_audio;

/// Decodes a frame, and says what it is like. Gives 1 with a frame, 0 at the end, or a negative
/// error.
int segue_av_decode(segue_av *av, int *rate, int *channels);

/// Converts the frame that was decoded last. Gives 0, or a negative error.
int segue_av_convert(segue_av *av, segue_av_audio *audio);

// MARK: - Pictures

// Pixels are RGBA, row by row. Results are the caller's to free, and null on failure.

/// The frame of a video that was stepped to last. Times count from the start of its sound.
typedef struct {
  /// In square pixels. They are 0 before the first frame.
  int width, height;
  double time;
  /// That of the frame after it; infinite at the end.
  double next_time;
} segue_av_frame;

/// Whether the stream is a cover rather than a video.
bool segue_av_is_still(segue_av *av);
/// Goes to a key frame at or before a time, if the format can.
bool segue_av_seek_frame(segue_av *av, double seconds);
/// The time of the last key frame at or before a time, if the format has an index; otherwise NaN.
double segue_av_key_frame_time(segue_av *av, double seconds);
/// Steps to the next frame, and says whether there was one. In a hurry it passes over the frames
/// that no others depend on.
bool segue_av_step(segue_av *av, bool hurries, int64_t most_pixels, segue_av_frame *frame);
/// The pixels of the frame that was stepped to last.
uint8_t *segue_av_pixels(segue_av *av, int width, int height);
/// Each new pixel is the mean of those that it replaces.
uint8_t *segue_av_shrink(const uint8_t *pixels, int width, int height, int new_width,
                         int new_height);
