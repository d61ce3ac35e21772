#include "Stream.h"

enum {
  /// Sound at a higher rate than this is brought down to `reduced_rate`.
  highest_rate = 384000,
  reduced_rate = 192000,
  /// Sound with more channels than this is mixed down to stereo.
  most_channels = 8,
  stereo_channels = 2,
};

/// The frame's speakers, or the usual ones for its count of channels.
static AVChannelLayout layout_of(const AVFrame *frame) {
  AVChannelLayout layout = frame->ch_layout;
  if (layout.order != AV_CHANNEL_ORDER_NATIVE) {
    libav.av_channel_layout_default(&layout, layout.nb_channels);
  }
  return layout;
}

static bool takes(const sample_converter *converter, const AVFrame *frame) {
  return converter->context && converter->format == frame->format &&
         converter->rate == frame->sample_rate &&
         converter->channels == frame->ch_layout.nb_channels;
}

/// For channels whose speakers nothing tells: they go to the left and the right in turn.
static int mix_in_turn(SwrContext *context, int channels) {
  double shares[stereo_channels][channels];
  for (int side = 0; side < stereo_channels; side++) {
    for (int channel = 0; channel < channels; channel++) {
      shares[side][channel] = channel % stereo_channels == side ? 2.0 / (channels + 1) : 0;
    }
  }
  return libav.swr_set_matrix(context, &shares[0][0], channels);
}

/// Makes the converter turn frames like this one into a layout and a rate.
static int prepare(sample_converter *converter, const AVFrame *frame, AVChannelLayout *layout,
                   int rate) {
  if (takes(converter, frame)) return 0;
  libav.swr_free(&converter->context);
  AVChannelLayout frame_layout = layout_of(frame);
  int error = libav.swr_alloc_set_opts2(&converter->context, layout, AV_SAMPLE_FMT_FLT, rate,
                                        &frame_layout, frame->format, frame->sample_rate, 0, NULL);
  if (error >= 0 && frame_layout.order != AV_CHANNEL_ORDER_NATIVE) {
    error = mix_in_turn(converter->context, frame_layout.nb_channels);
  }
  if (error >= 0) error = libav.swr_init(converter->context);
  if (error < 0) return error;
  converter->format = frame->format;
  converter->rate = frame->sample_rate;
  converter->channels = frame->ch_layout.nb_channels;
  return 0;
}

static int reserve(sample_converter *converter, size_t sample_count) {
  if (sample_count <= converter->capacity) return 0;
  free(converter->samples);
  converter->samples = malloc(sample_count * sizeof(float));
  converter->capacity = converter->samples ? sample_count : 0;
  return converter->samples ? 0 : AVERROR(ENOMEM);
}

int segue_av_decode(segue_av *av, int *rate, int *channels) {
  int result = segue_av_next_frame(av);
  *rate = av->frame->sample_rate;
  *channels = av->frame->ch_layout.nb_channels;
  return result;
}

int segue_av_convert(segue_av *av, segue_av_audio *audio) {
  const AVFrame *frame = av->frame;
  int rate = frame->sample_rate > highest_rate ? reduced_rate : frame->sample_rate;
  AVChannelLayout layout = layout_of(frame);
  if (layout.nb_channels > most_channels) libav.av_channel_layout_default(&layout, stereo_channels);

  sample_converter *converter = &av->converter;
  int result = prepare(converter, frame, &layout, rate);
  if (result >= 0) result = reserve(converter, (size_t)frame->nb_samples * layout.nb_channels);
  if (result < 0) return result;

  uint8_t *output = (uint8_t *)converter->samples;
  const uint8_t **input = (const uint8_t **)frame->extended_data;
  int frames =
      libav.swr_convert(converter->context, &output, frame->nb_samples, input, frame->nb_samples);
  if (frames < 0) return frames;

  *audio = (segue_av_audio){
      .samples = converter->samples,
      .frames = frames,
      .rate = rate,
      .channels = layout.nb_channels,
      .layout = layout.order == AV_CHANNEL_ORDER_NATIVE ? layout.u.mask : 0,
      .time = frame_time(av),
  };
  return 0;
}
