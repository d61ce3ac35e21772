#include "Stream.h"

enum {
  bytes_per_pixel = 4,
  /// swscale may read and write a little past the last pixel.
  overrun_bytes = 256,
};

/// No real pixel is more than this many times as wide as high, or as high as wide.
static const double most_stretch = 4;
/// A frame this little after a time is at that time, but for rounding.
static const double time_tolerance = 1e-4;

static size_t size_of(int width, int height) { return (size_t)width * height * bytes_per_pixel; }

/// The frame as RGBA at another size. `method` is some of swscale's flags.
static uint8_t *scaled(const AVFrame *frame, int width, int height, int method) {
  struct SwsContext *scaler =
      libav.sws_getContext(frame->width, frame->height, frame->format, width, height,
                           AV_PIX_FMT_RGBA, method, NULL, NULL, NULL);
  if (!scaler) return NULL;
  uint8_t *pixels = malloc(size_of(width, height) + overrun_bytes);
  if (pixels) {
    const uint8_t *const *source = (const uint8_t *const *)frame->data;
    uint8_t *planes[AV_NUM_DATA_POINTERS] = {pixels};
    int row_sizes[AV_NUM_DATA_POINTERS] = {width * bytes_per_pixel};
    libav.sws_scale(scaler, source, frame->linesize, 0, frame->height, planes, row_sizes);
  }
  libav.sws_freeContext(scaler);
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
  uint8_t *shrunk = scaled(&frame, new_width, new_height, method);
  free(padded);
  return shrunk;
}

/// Decodes into `shown` the last frame at or before a time, or else the first after it.
static bool find_frame(segue_av *av, double time, AVFrame *shown) {
  bool is_cover = av->stream->disposition & AV_DISPOSITION_ATTACHED_PIC;
  // If the format cannot seek, decoding on gets there too.
  if (time > 0 && !is_cover) segue_av_seek(av, time);
  bool has_frame = false;
  while (segue_av_next_frame(av) > 0) {
    bool is_due = frame_time(av) <= time + time_tolerance;
    if (has_frame && !is_due) break;
    libav.av_frame_unref(shown);
    libav.av_frame_move_ref(shown, av->frame);
    has_frame = shown->width > 0;
    if (is_cover) break;
  }
  return has_frame;
}

/// The frame's width in square pixels.
static int shown_width(const AVFrame *frame) {
  AVRational shape = frame->sample_aspect_ratio;
  if (shape.num <= 0 || shape.den <= 0) return frame->width;
  double stretch = av_clipd(av_q2d(shape), 1 / most_stretch, most_stretch);
  return FFMAX(1, (int)(frame->width * stretch + 0.5));
}

uint8_t *segue_av_frame(segue_av *av, double seconds, int64_t most_pixels, int *width,
                        int *height) {
  av->codec->max_pixels = most_pixels;
  bool has_start = av->stream->start_time != AV_NOPTS_VALUE;
  double start = has_start ? seconds_of(av, av->stream->start_time) : 0;

  uint8_t *pixels = NULL;
  AVFrame *shown = libav.av_frame_alloc();
  if (shown && find_frame(av, start + seconds, shown)) {
    *width = shown_width(shown);
    *height = shown->height;
    pixels = scaled(shown, *width, *height, SWS_BICUBIC);
  }
  libav.av_frame_free(&shown);
  return pixels;
}
