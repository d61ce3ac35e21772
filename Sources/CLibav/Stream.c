#include "Stream.h"

enum { input_buffer_size = 1 << 15, most_bad_packets = 100 };

const char *segue_av_recognise(const uint8_t *bytes, int size) {
  uint8_t *padded = libav.av_mallocz(size + AVPROBE_PADDING_SIZE);
  if (!padded) return NULL;
  memcpy(padded, bytes, size);
  AVProbeData data = {.filename = "", .buf = padded, .buf_size = size};
  int score = 0;
  const AVInputFormat *found = libav.av_probe_input_format3(&data, true, &score);
  libav.av_freep(&padded);
  return found && score > AVPROBE_SCORE_RETRY ? found->name : NULL;
}

// MARK: - Opening

static int read_input(void *opaque, uint8_t *buffer, int size) {
  segue_av_input *input = opaque;
  int count = input->read(input->context, buffer, size);
  if (count < 0) return AVERROR(EIO);
  return count == 0 ? AVERROR_EOF : count;
}

static int64_t seek_input(void *opaque, int64_t offset, int whence) {
  segue_av_input *input = opaque;
  if (whence & AVSEEK_SIZE) return input->length;
  return input->seek(input->context, offset, whence & ~AVSEEK_FORCE);
}

// These steps give a negative error on failure, and leave all clearing up to `segue_av_close`.

static int allocate(segue_av *av) {
  uint8_t *buffer = libav.av_malloc(input_buffer_size);
  const bool writes = false;
  av->io = libav.avio_alloc_context(buffer, input_buffer_size, writes, &av->input, read_input, NULL,
                                    av->input.seek ? seek_input : NULL);
  av->format = libav.avformat_alloc_context();
  av->packet = libav.av_packet_alloc();
  av->frame = libav.av_frame_alloc();
  av->shown = libav.av_frame_alloc();
  bool has_all = av->io && av->format && av->packet && av->frame && av->shown;
  return has_all ? 0 : AVERROR(ENOMEM);
}

static int open_format(segue_av *av, const char *demuxer) {
  av->format->pb = av->io;
  // Left to examine a WAV's samples, libav would call them another codec after the decoder has been
  // chosen.
  if (demuxer && strcmp(demuxer, "wav") == 0) av->format->max_probe_packets = 1;

  // Formats such as HLS and concat name other files and URLs, and must not be able to open them.
  AVDictionary *options = NULL;
  libav.av_dict_set(&options, "protocol_whitelist", "none", 0);
  const AVInputFormat *format = demuxer ? libav.av_find_input_format(demuxer) : NULL;
  int error = libav.avformat_open_input(&av->format, "", format, &options);
  libav.av_dict_free(&options);
  return error;
}

static int best_stream_index(segue_av *av, bool video, const AVCodec **decoder) {
  enum AVMediaType type = video ? AVMEDIA_TYPE_VIDEO : AVMEDIA_TYPE_AUDIO;
  const int any_stream = -1;
  return libav.av_find_best_stream(av->format, type, any_stream, any_stream, decoder, 0);
}

static int choose_stream(segue_av *av, bool is_known_format, bool video, const AVCodec **decoder) {
  // Probing reads seconds ahead, which a slow server makes a long wait. Sound in a known format
  // usually does without it.
  bool probes_first = !is_known_format || video;
  if (probes_first) libav.avformat_find_stream_info(av->format, NULL);
  int index = best_stream_index(av, video, decoder);
  // libav crashes if a file is probed twice.
  if (index < 0 && !probes_first && libav.avformat_find_stream_info(av->format, NULL) >= 0) {
    index = best_stream_index(av, video, decoder);
  }
  if (index < 0) return index;

  av->stream = av->format->streams[index];
  for (int other = 0; other < (int)av->format->nb_streams; other++) {
    if (other != index) av->format->streams[other]->discard = AVDISCARD_ALL;
  }
  return 0;
}

static int open_decoder(segue_av *av, const AVCodec *decoder) {
  av->codec = libav.avcodec_alloc_context3(decoder);
  if (!av->codec) return AVERROR(ENOMEM);
  int error = libav.avcodec_parameters_to_context(av->codec, av->stream->codecpar);
  if (error < 0) return error;
  av->codec->pkt_timebase = av->stream->time_base;
  return libav.avcodec_open2(av->codec, decoder, NULL);
}

segue_av *segue_av_open(segue_av_input input, const char *demuxer, bool video, int *error) {
  segue_av *av = calloc(1, sizeof *av);
  if (!av) {
    *error = AVERROR(ENOMEM);
    return NULL;
  }
  av->input = input;

  const AVCodec *decoder = NULL;
  int result = allocate(av);
  if (result >= 0) result = open_format(av, demuxer);
  if (result >= 0) result = choose_stream(av, demuxer != NULL, video, &decoder);
  if (result >= 0) result = open_decoder(av, decoder);
  if (result >= 0) return av;

  *error = result == AVERROR_STREAM_NOT_FOUND ? 0 : result;
  segue_av_close(av);
  return NULL;
}

void segue_av_close(segue_av *av) {
  libav.swr_free(&av->converter.context);
  free(av->converter.samples);
  if (av->scaler) libav.sws_freeContext(av->scaler);
  libav.av_frame_free(&av->shown);
  libav.av_frame_free(&av->frame);
  libav.av_packet_free(&av->packet);
  libav.avcodec_free_context(&av->codec);
  libav.avformat_close_input(&av->format);
  if (av->io) libav.av_freep(&av->io->buffer);
  libav.avio_context_free(&av->io);
  free(av);
}

// MARK: - What it says of itself

static double stated_seconds(segue_av *av) {
  bool is_guess = av->format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE;
  if (is_guess) return 0;
  if (av->stream->duration > 0) return seconds_of(av, av->stream->duration);
  if (av->format->duration > 0) return av->format->duration / (double)AV_TIME_BASE;
  return 0;
}

segue_av_info segue_av_information(segue_av *av) {
  const AVCodecDescriptor *descriptor = libav.avcodec_descriptor_get(av->codec->codec_id);
  return (segue_av_info){
      .seconds = stated_seconds(av),
      .kilobits_per_second = av->codec->bit_rate / 1000,
      .rate = av->codec->sample_rate,
      .channels = av->codec->ch_layout.nb_channels,
      .codec = av->codec->codec->name,
      .is_lossless = descriptor && (descriptor->props & AV_CODEC_PROP_LOSSLESS),
  };
}

static void visit_all(AVDictionary *tags, segue_av_tag_visitor visit, void *context) {
  AVDictionaryEntry *tag = NULL;
  while ((tag = libav.av_dict_get(tags, "", tag, AV_DICT_IGNORE_SUFFIX))) {
    visit(context, tag->key, tag->value);
  }
}

void segue_av_visit_tags(segue_av *av, segue_av_tag_visitor visit, void *context) {
  visit_all(av->format->metadata, visit, context);
  visit_all(av->stream->metadata, visit, context);
}

void segue_av_visit_chapters(segue_av *av, segue_av_chapter_visitor visit, void *context) {
  for (unsigned index = 0; index < av->format->nb_chapters; index++) {
    const AVChapter *chapter = av->format->chapters[index];
    const AVDictionaryEntry *title = libav.av_dict_get(chapter->metadata, "title", NULL, 0);
    visit(context, chapter->start * av_q2d(chapter->time_base), title ? title->value : NULL);
  }
}

double segue_av_measure(segue_av *av) {
  AVPacket *packet = av->packet;
  int64_t start = AV_NOPTS_VALUE;
  int64_t end = 0;
  while (libav.av_read_frame(av->format, packet) >= 0) {
    if (packet->stream_index == av->stream->index && packet->pts != AV_NOPTS_VALUE) {
      if (start == AV_NOPTS_VALUE) start = FFMAX(packet->pts, 0);
      end = packet->pts + packet->duration;
    }
    libav.av_packet_unref(packet);
  }
  return start == AV_NOPTS_VALUE ? 0 : seconds_of(av, end - start);
}

// MARK: - Decoding

bool segue_av_seek(segue_av *av, double time) {
  int64_t ticks = time / av_q2d(av->stream->time_base);
  if (libav.av_seek_frame(av->format, av->stream->index, ticks, AVSEEK_FLAG_BACKWARD) < 0) {
    return false;
  }
  libav.avcodec_flush_buffers(av->codec);
  av->has_next = false;
  return true;
}

/// libav miscounts the padding at the end of short Vorbis files, so the caller trims that instead.
static void keep_end_padding(AVPacket *packet) {
  // The note holds two counts of samples: those to skip at the start, and those at the end.
  const size_t count_size = sizeof(uint32_t);
  for (int index = 0; index < packet->side_data_elems; index++) {
    AVPacketSideData *note = &packet->side_data[index];
    if (note->type == AV_PKT_DATA_SKIP_SAMPLES && note->size >= 2 * count_size) {
      memset(note->data + count_size, 0, count_size);
    }
  }
}

/// Reads one packet, and gives it to the decoder if it is the stream's.
static int feed_decoder(segue_av *av) {
  int result = libav.av_read_frame(av->format, av->packet);
  if (result == AVERROR_EOF) {
    // No packet tells the decoder to give up what it still holds.
    result = libav.avcodec_send_packet(av->codec, NULL);
  } else if (result >= 0 && av->packet->stream_index == av->stream->index) {
    if (av->codec->codec_id == AV_CODEC_ID_VORBIS) keep_end_padding(av->packet);
    result = libav.avcodec_send_packet(av->codec, av->packet);
  }
  libav.av_packet_unref(av->packet);
  return result;
}

int segue_av_next_frame(segue_av *av) {
  int bad_packets = 0;
  while (true) {
    int result = libav.avcodec_receive_frame(av->codec, av->frame);
    if (result >= 0) return 1;
    if (result == AVERROR_EOF) return 0;
    if (result == AVERROR(EAGAIN)) result = feed_decoder(av);
    if (result >= 0) continue;
    // A few damaged packets are passed over, as other players do, but not a failure to read.
    bad_packets++;
    if (result == AVERROR(EIO) || bad_packets > most_bad_packets) return result;
  }
}
