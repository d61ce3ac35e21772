// What the decoding of sound and of pictures have in common.
#pragma once
#include "CLibav.h"
#include "Library.h"

/// Turns the decoder's samples into interleaved floats.
typedef struct {
  SwrContext *context;
  /// What `context` was made to take.
  int format;
  int rate;
  int channels;
  float *samples;
  size_t capacity;
} sample_converter;

struct segue_av {
  segue_av_input input;
  AVIOContext *io;
  AVFormatContext *format;
  AVStream *stream;
  AVCodecContext *codec;
  AVPacket *packet;
  AVFrame *frame;
  sample_converter converter;
  /// Of a video: the frame to show, and whether `frame` holds the one that follows it.
  AVFrame *shown;
  bool has_next;
  struct SwsContext *scaler;
};

/// Decodes into `av->frame`. Gives 1 with a frame, 0 at the end, or a negative error.
int segue_av_next_frame(segue_av *av);

static inline double seconds_of(const segue_av *av, int64_t ticks) {
  return ticks * av_q2d(av->stream->time_base);
}

/// The time of `av->frame` on the stream's own clock, or NaN.
static inline double frame_time(const segue_av *av) {
  int64_t ticks = av->frame->pts;
  if (ticks == AV_NOPTS_VALUE) ticks = av->frame->best_effort_timestamp;
  return ticks == AV_NOPTS_VALUE ? NAN : seconds_of(av, ticks);
}
