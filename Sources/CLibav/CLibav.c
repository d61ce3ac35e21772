#include "CLibav.h"

#include <dlfcn.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
#include <pthread.h>

#define FUNCTIONS(X)                                                                                                \
  X(av_log_set_level) X(av_strerror) X(av_malloc) X(av_freep) X(av_dict_get) X(av_dict_set) X(av_dict_free)         \
  X(av_frame_alloc) X(av_frame_free) X(av_frame_unref) X(av_frame_move_ref) X(av_packet_alloc) X(av_packet_free)    \
  X(av_packet_unref) X(av_channel_layout_default) X(av_find_input_format) X(av_find_best_stream) X(av_read_frame)   \
  X(av_seek_frame) X(avio_alloc_context) X(avio_context_free) X(avformat_alloc_context) X(avformat_open_input)      \
  X(avformat_find_stream_info) X(avformat_close_input) X(avcodec_alloc_context3) X(avcodec_parameters_to_context)   \
  X(avcodec_open2) X(avcodec_free_context) X(avcodec_send_packet) X(avcodec_receive_frame) X(avcodec_flush_buffers) \
  X(avcodec_descriptor_get) X(av_probe_input_format3) X(av_mallocz)                                                 \
  X(swr_alloc_set_opts2) X(swr_init) X(swr_convert) X(swr_free)
#define VIDEO_FUNCTIONS(X) X(sws_getContext) X(sws_scale) X(sws_freeContext)
#define DECLARE(name) __typeof__(name) *name;
#define RESOLVE(name) if (!library || !(lib.name = dlsym(library, #name))) return;

static struct {
  FUNCTIONS(DECLARE)
  VIDEO_FUNCTIONS(DECLARE)
  bool has_audio, has_video;
} lib;

static void load_audio(void) {
  // libavformat brings in avcodec, avutil and swresample.
  void *library = dlopen("libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), RTLD_LAZY);
  FUNCTIONS(RESOLVE)
  lib.av_log_set_level(AV_LOG_QUIET);
  lib.has_audio = true;
}

static void load_video(void) {
  void *library = dlopen("libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR), RTLD_LAZY);
  VIDEO_FUNCTIONS(RESOLVE)
  lib.has_video = true;
}

const char *segue_av_load(bool with_video) {
  static pthread_once_t audio = PTHREAD_ONCE_INIT, video = PTHREAD_ONCE_INIT;
  pthread_once(&audio, load_audio);
  if (!lib.has_audio) return "libavformat" AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);
  if (with_video) pthread_once(&video, load_video);
  return with_video && !lib.has_video ? "libswscale" AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR) : NULL;
}

void segue_av_describe(int error, char *text, size_t size) { lib.av_strerror(error, text, size); }

const char *segue_av_recognise(const uint8_t *bytes, int size) {
  AVProbeData data = {.filename = "", .buf = lib.av_mallocz(size + AVPROBE_PADDING_SIZE), .buf_size = size};
  if (!data.buf) return NULL;
  memcpy(data.buf, bytes, size);
  int score = 0;
  const AVInputFormat *found = lib.av_probe_input_format3(&data, true, &score);
  lib.av_freep(&data.buf);
  return found && score > AVPROBE_SCORE_RETRY ? found->name : NULL;
}

struct segue_av {
  segue_av_input input;
  AVIOContext *io;
  AVFormatContext *format;
  AVStream *stream;
  AVCodecContext *codec;
  AVPacket *packet;
  AVFrame *frame;
  SwrContext *converter;
  int converted_format, converted_rate, converted_channels;
  float *samples;
  size_t capacity;
};

enum { buffer_size = 1 << 15, highest_rate = 384000, most_channels = 8, most_bad_packets = 100 };

static int read_input(void *opaque, uint8_t *buffer, int size) {
  segue_av *av = opaque;
  int count = av->input.read(av->input.context, buffer, size);
  return count > 0 ? count : count == 0 ? AVERROR_EOF : AVERROR(EIO);
}

static int64_t seek_input(void *opaque, int64_t offset, int whence) {
  segue_av *av = opaque;
  return whence & AVSEEK_SIZE ? av->input.length : av->input.seek(av->input.context, offset, whence & ~AVSEEK_FORCE);
}

static int open_stream(segue_av *av, const char *format, bool video) {
  av->io = lib.avio_alloc_context(lib.av_malloc(buffer_size), buffer_size, 0, av, read_input, NULL, av->input.seek ? seek_input : NULL);
  av->format = lib.avformat_alloc_context();
  av->packet = lib.av_packet_alloc();
  av->frame = lib.av_frame_alloc();
  if (!av->io || !av->format || !av->packet || !av->frame) return AVERROR(ENOMEM);
  av->format->pb = av->io;
  // Left to examine a WAV's samples, libav would call them another codec after the decoder has been
  // chosen.
  if (format && strcmp(format, "wav") == 0) av->format->max_probe_packets = 1;
  // Formats such as HLS and concat name other files and URLs, and must not be able to open them.
  AVDictionary *options = NULL;
  lib.av_dict_set(&options, "protocol_whitelist", "none", 0);
  int error = lib.avformat_open_input(&av->format, "", format ? lib.av_find_input_format(format) : NULL, &options);
  lib.av_dict_free(&options);
  if (error < 0) return error;
  // Probing reads seconds ahead, which a slow server makes a long wait; known containers do without
  // it.
  if (!format || video) lib.avformat_find_stream_info(av->format, NULL);
  const AVCodec *decoder = NULL;
  enum AVMediaType type = video ? AVMEDIA_TYPE_VIDEO : AVMEDIA_TYPE_AUDIO;
  int index = lib.av_find_best_stream(av->format, type, -1, -1, &decoder, 0);
  if (index < 0 && format && lib.avformat_find_stream_info(av->format, NULL) >= 0) {
    index = lib.av_find_best_stream(av->format, type, -1, -1, &decoder, 0);
  }
  if (index < 0) return index;
  for (int other = 0; other < (int)av->format->nb_streams; other++) {
    if (other != index) av->format->streams[other]->discard = AVDISCARD_ALL;
  }
  av->stream = av->format->streams[index];
  if (!(av->codec = lib.avcodec_alloc_context3(decoder))) return AVERROR(ENOMEM);
  if ((error = lib.avcodec_parameters_to_context(av->codec, av->stream->codecpar)) < 0) return error;
  av->codec->pkt_timebase = av->stream->time_base;
  return lib.avcodec_open2(av->codec, decoder, NULL);
}

segue_av *segue_av_open(segue_av_input input, const char *format, bool video, int *error) {
  segue_av *av = calloc(1, sizeof *av);
  av->input = input;
  if ((*error = open_stream(av, format, video)) >= 0) return av;
  if (*error == AVERROR_STREAM_NOT_FOUND) *error = 0;
  segue_av_close(av);
  return NULL;
}

void segue_av_close(segue_av *av) {
  lib.swr_free(&av->converter);
  lib.av_frame_free(&av->frame);
  lib.av_packet_free(&av->packet);
  lib.avcodec_free_context(&av->codec);
  lib.avformat_close_input(&av->format);
  if (av->io) lib.av_freep(&av->io->buffer);
  lib.avio_context_free(&av->io);
  free(av->samples);
  free(av);
}

segue_av_info segue_av_information(segue_av *av) {
  double duration = av->stream->duration > 0   ? av->stream->duration * av_q2d(av->stream->time_base)
                    : av->format->duration > 0 ? av->format->duration / (double)AV_TIME_BASE
                                               : 0;
  if (av->format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) duration = 0;
  const AVCodecDescriptor *codec = lib.avcodec_descriptor_get(av->codec->codec_id);
  bool is_lossless = codec && codec->props & AV_CODEC_PROP_LOSSLESS;
  return (segue_av_info){duration, av->codec->bit_rate / 1000, av->codec->sample_rate, av->codec->ch_layout.nb_channels, av->codec->codec->name, is_lossless};
}

void segue_av_visit_tags(segue_av *av, void (*visitor)(void *, const char *, const char *), void *context) {
  AVDictionary *sets[] = {av->format->metadata, av->stream->metadata};
  for (int set = 0; set < 2; set++) {
    AVDictionaryEntry *tag = NULL;
    while ((tag = lib.av_dict_get(sets[set], "", tag, AV_DICT_IGNORE_SUFFIX))) visitor(context, tag->key, tag->value);
  }
}

double segue_av_measure(segue_av *av) {
  int64_t first = AV_NOPTS_VALUE, end = 0;
  for (; lib.av_read_frame(av->format, av->packet) >= 0; lib.av_packet_unref(av->packet)) {
    if (av->packet->stream_index != av->stream->index || av->packet->pts == AV_NOPTS_VALUE) continue;
    if (first == AV_NOPTS_VALUE) first = av->packet->pts;
    end = av->packet->pts + av->packet->duration;
  }
  return first == AV_NOPTS_VALUE ? 0 : (end - FFMAX(first, 0)) * av_q2d(av->stream->time_base);
}

/// libav miscounts the padding at the end of short Vorbis files, so it is left for the caller to
/// trim.
static void keep_padding(AVPacket *packet) {
  for (int index = 0; index < packet->side_data_elems; index++) {
    AVPacketSideData *data = &packet->side_data[index];
    if (data->type == AV_PKT_DATA_SKIP_SAMPLES && data->size >= 8) memset(data->data + 4, 0, 4);
  }
}

/// Decodes into `av->frame`, passing over a few damaged packets as other players do.
static int next_frame(segue_av *av) {
  for (int bad = 0;;) {
    int result = lib.avcodec_receive_frame(av->codec, av->frame);
    if (result >= 0 || result == AVERROR_EOF) return result >= 0;
    if (result == AVERROR(EAGAIN)) {
      result = lib.av_read_frame(av->format, av->packet);
      if (result == AVERROR_EOF) {
        result = lib.avcodec_send_packet(av->codec, NULL);
      } else if (result >= 0 && av->packet->stream_index == av->stream->index) {
        if (av->codec->codec_id == AV_CODEC_ID_VORBIS) keep_padding(av->packet);
        result = lib.avcodec_send_packet(av->codec, av->packet);
      }
      lib.av_packet_unref(av->packet);
    }
    if (result == AVERROR(EIO) || (result < 0 && ++bad > most_bad_packets)) return result;
  }
}

static double frame_time(segue_av *av) {
  int64_t time = av->frame->pts != AV_NOPTS_VALUE ? av->frame->pts : av->frame->best_effort_timestamp;
  return time == AV_NOPTS_VALUE ? NAN : time * av_q2d(av->stream->time_base);
}

int segue_av_read(segue_av *av, segue_av_audio *audio) {
  int result = next_frame(av);
  if (result <= 0) return result;
  AVFrame *frame = av->frame;
  AVChannelLayout from = frame->ch_layout;
  if (from.order != AV_CHANNEL_ORDER_NATIVE) lib.av_channel_layout_default(&from, from.nb_channels);
  AVChannelLayout to = from;
  if (from.nb_channels > most_channels) lib.av_channel_layout_default(&to, 2);
  int rate = frame->sample_rate > highest_rate ? 192000 : frame->sample_rate;
  if (rate <= 0) return AVERROR_INVALIDDATA;
  if (!av->converter || av->converted_format != frame->format || av->converted_rate != frame->sample_rate ||
      av->converted_channels != from.nb_channels) {
    lib.swr_free(&av->converter);
    result = lib.swr_alloc_set_opts2(&av->converter, &to, AV_SAMPLE_FMT_FLT, rate, &from, frame->format, frame->sample_rate, 0, NULL);
    if (result < 0 || (result = lib.swr_init(av->converter)) < 0) return result;
    av->converted_format = frame->format, av->converted_rate = frame->sample_rate, av->converted_channels = from.nb_channels;
  }
  size_t needed = (size_t)frame->nb_samples * to.nb_channels;
  if (needed > av->capacity) {
    free(av->samples);
    av->samples = malloc(needed * sizeof(float));
    av->capacity = av->samples ? needed : 0;
    if (!av->samples) return AVERROR(ENOMEM);
  }
  uint8_t *output = (uint8_t *)av->samples;
  int frames = lib.swr_convert(av->converter, &output, frame->nb_samples, (const uint8_t **)frame->extended_data, frame->nb_samples);
  if (frames < 0) return frames;
  *audio = (segue_av_audio){av->samples, frames, rate, to.nb_channels, to.order == AV_CHANNEL_ORDER_NATIVE ? to.u.mask : 0, frame_time(av)};
  return 1;
}

int segue_av_seek(segue_av *av, double time) {
  int result = lib.av_seek_frame(av->format, av->stream->index, time / av_q2d(av->stream->time_base), AVSEEK_FLAG_BACKWARD);
  if (result >= 0) lib.avcodec_flush_buffers(av->codec);
  return result;
}

uint8_t *segue_av_frame(segue_av *av, double time, int64_t most_pixels, int *width, int *height) {
  av->codec->max_pixels = most_pixels;
  if (av->stream->start_time != AV_NOPTS_VALUE) time += av->stream->start_time * av_q2d(av->stream->time_base);
  bool is_cover = av->stream->disposition & AV_DISPOSITION_ATTACHED_PIC;
  if (time > 0 && !is_cover) segue_av_seek(av, time);
  AVFrame *shown = lib.av_frame_alloc();
  while (shown && next_frame(av) > 0 && (!shown->width || frame_time(av) <= time + 1e-4)) {
    lib.av_frame_unref(shown);
    lib.av_frame_move_ref(shown, av->frame);
    if (is_cover) break;
  }
  uint8_t *pixels = NULL;
  if (shown && shown->width) {
    AVRational shape = shown->sample_aspect_ratio;
    double stretch = shape.num > 0 && shape.den > 0 ? av_clipd(av_q2d(shape), 0.25, 4) : 1;
    *width = FFMAX(1, shown->width * stretch + 0.5), *height = shown->height;
    struct SwsContext *scaler = lib.sws_getContext(shown->width, shown->height, shown->format, *width, *height, AV_PIX_FMT_RGBA, SWS_BICUBIC, NULL, NULL, NULL);
    // swscale may write a little past the last pixel.
    if (scaler && (pixels = malloc((size_t)*width * *height * 4 + 256))) {
      lib.sws_scale(scaler, (const uint8_t *const *)shown->data, shown->linesize, 0, shown->height, (uint8_t *[4]){pixels}, (int[4]){*width * 4});
    }
    lib.sws_freeContext(scaler);
  }
  lib.av_frame_free(&shown);
  return pixels;
}
