#include "Stream.h"

enum {
  bytes_per_pixel = 4,
  /// swscale may read and write a little past the last pixel.
  overrun_bytes = 256,
};

/// No real pixel is more than this many times as wide as high, or as high as wide.
static const double most_stretch = 4;
/// For frames that have no times of their own.
static const double usual_frame_seconds = 0.04;

static size_t size_of(int width, int height) { return (size_t)width * height * bytes_per_pixel; }

/// The frame as RGBA at another size. `method` is some of swscale's flags. The scaler is kept for
/// the next frame.
static uint8_t *scaled(const AVFrame *frame, int width, int height, int method,
                       struct SwsContext **scaler) {
  *scaler = libav.sws_getCachedContext(*scaler, frame->width, frame->height, frame->format, width,
                                       height, AV_PIX_FMT_RGBA, method, NULL, NULL, NULL);
  if (!*scaler) return NULL;
  uint8_t *pixels = malloc(size_of(width, height) + overrun_bytes);
  if (pixels) {
    const uint8_t *const *source = (const uint8_t *const *)frame->data;
    uint8_t *planes[AV_NUM_DATA_POINTERS] = {pixels};
    int row_sizes[AV_NUM_DATA_POINTERS] = {width * bytes_per_pixel};
    libav.sws_scale(*scaler, source, frame->linesize, 0, frame->height, planes, row_sizes);
  }
  return pixels;
}

uint8_t *segue_av_shrink(const uint8_t *pixels, int width, int height, int new_width,
                         int new_height) {
  uint8_t *padded = calloc(size_of(width, height) + overrun_bytes, 1);
  if (!padded) return NULL;
  memcpy(padded, pixels, size_of(width, height));
  AVFrame frame = {
      .data = {padded},
      .linesize = {width * bytes_per_pixel},
      .width = width,
      .height = height,
      .format = AV_PIX_FMT_RGBA,
  };
  // Without the last three, swscale would keep less of the colours than of the brightness.
  int method = SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_FULL_CHR_H_INT;
  struct SwsContext *scaler = NULL;
  uint8_t *shrunk = scaled(&frame, new_width, new_height, method, &scaler);
  libav.sws_freeContext(scaler);
  free(padded);
  return shrunk;
}

/// The frame's width in square pixels.
static int shown_width(const AVFrame *frame) {
  AVRational shape = frame->sample_aspect_ratio;
  if (shape.num <= 0 || shape.den <= 0) return frame->width;
  double stretch = av_clipd(av_q2d(shape), 1 / most_stretch, most_stretch);
  return FFMAX(1, (int)(frame->width * stretch + 0.5));
}

/// Where the file's sound starts on the streams' clock, or without any its picture.
static double origin(const segue_av *av) {
  const int any_stream = -1;
  int sound =
      libav.av_find_best_stream(av->format, AVMEDIA_TYPE_AUDIO, any_stream, any_stream, NULL, 0);
  const AVStream *stream = sound >= 0 ? av->format->streams[sound] : av->stream;
  return stream->start_time == AV_NOPTS_VALUE ? 0 : stream->start_time * av_q2d(stream->time_base);
}

bool segue_av_is_still(segue_av *av) {
  return av->stream->disposition & AV_DISPOSITION_ATTACHED_PIC;
}

bool segue_av_seek_frame(segue_av *av, double seconds) {
  return segue_av_seek(av, origin(av) + seconds);
}

double segue_av_key_frame_time(segue_av *av, double seconds) {
  int64_t ticks = (origin(av) + seconds) / av_q2d(av->stream->time_base);
  const AVIndexEntry *entry =
      libav.avformat_index_get_entry_from_timestamp(av->stream, ticks, AVSEEK_FLAG_BACKWARD);
  return entry ? seconds_of(av, entry->timestamp) - origin(av) : NAN;
}

/// The time of the frame that was decoded last, which follows one at `earlier`.
static double time_after(const segue_av *av, double earlier) {
  double time = frame_time(av) - origin(av);
  return isfinite(time) ? time : earlier + usual_frame_seconds;
}

bool segue_av_step(segue_av *av, bool hurries, int64_t most_pixels, segue_av_frame *frame) {
  av->codec->max_pixels = most_pixels;
  av->codec->skip_frame = hurries ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
  if (!av->has_next && segue_av_next_frame(av) <= 0) {
    frame->next_time = INFINITY;
    return false;
  }
  frame->time = time_after(av, frame->time);
  libav.av_frame_unref(av->shown);
  libav.av_frame_move_ref(av->shown, av->frame);
  frame->width = shown_width(av->shown);
  frame->height = av->shown->height;

  av->has_next = !segue_av_is_still(av) && segue_av_next_frame(av) > 0;
  frame->next_time = av->has_next ? time_after(av, frame->time) : INFINITY;
  return true;
}

uint8_t *segue_av_pixels(segue_av *av, int width, int height) {
  int method = width < av->shown->width ? SWS_AREA : SWS_BICUBIC;
  return scaled(av->shown, width, height, method, &av->scaler);
}
