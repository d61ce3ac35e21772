// libav, loaded on first use: linking it would add 47 ms and 21 MB to every start.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct segue_av segue_av;

typedef struct {
  void *context;
  /// Gives the count of bytes read: 0 at the end, negative on failure.
  int (*read)(void *context, uint8_t *buffer, int size);
  /// As `lseek`. Null for a stream that cannot seek.
  int64_t (*seek)(void *context, int64_t offset, int whence);
  int64_t length;
} segue_av_input;

/// Interleaved samples, valid until the next call.
typedef struct {
  const float *samples;
  int frames, rate, channels;
  uint64_t layout;
  /// In seconds on the stream's own clock; NaN when it is not known.
  double time;
} segue_av_audio;

typedef struct {
  /// In seconds; 0 when it is not known.
  double duration;
  int bit_rate, rate, channels;
  const char *codec;
  bool is_lossless;
} segue_av_info;

/// Null once libav is ready; otherwise the name of the Debian package that is missing.
const char *segue_av_load(bool with_video);
void segue_av_describe(int error, char *text, size_t size);

/// Opens the best audio or video stream. `format` may name the demuxer. On failure gives null and
/// sets `error`, which is 0 when there is merely no such stream.
segue_av *segue_av_open(segue_av_input input, const char *format, bool video, int *error);
/// libav's name for the format that some bytes are in, if it is sure.
const char *segue_av_recognise(const uint8_t *bytes, int size);
void segue_av_close(segue_av *av);
segue_av_info segue_av_information(segue_av *av);
void segue_av_visit_tags(segue_av *av, void (*visitor)(void *context, const char *key, const char *value), void *context);
/// The length in seconds by reading every packet, for files that state none.
double segue_av_measure(segue_av *av);

/// Gives 1 with audio, 0 at the end, or a negative error.
int segue_av_read(segue_av *av, segue_av_audio *audio);
/// Goes to a packet at or before a time on the stream's own clock.
int segue_av_seek(segue_av *av, double time);
/// The RGBA pixels of the frame that shows at a time, to be freed by the caller.
uint8_t *segue_av_frame(segue_av *av, double time, int64_t most_pixels, int *width, int *height);
