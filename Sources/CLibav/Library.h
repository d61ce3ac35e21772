// The functions of libav that Segue calls, as they are found when it is loaded.
#pragma once
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

#define CODEC_FUNCTIONS(X)                   \
  X(av_channel_layout_default)               \
  X(av_dict_free)                            \
  X(av_dict_get)                             \
  X(av_dict_set)                             \
  X(av_find_best_stream)                     \
  X(av_find_input_format)                    \
  X(av_frame_alloc)                          \
  X(av_frame_free)                           \
  X(av_frame_move_ref)                       \
  X(av_frame_unref)                          \
  X(av_freep)                                \
  X(av_log_set_level)                        \
  X(av_malloc)                               \
  X(av_mallocz)                              \
  X(av_packet_alloc)                         \
  X(av_packet_free)                          \
  X(av_packet_unref)                         \
  X(av_probe_input_format3)                  \
  X(av_read_frame)                           \
  X(av_seek_frame)                           \
  X(avcodec_alloc_context3)                  \
  X(avcodec_descriptor_get)                  \
  X(avcodec_flush_buffers)                   \
  X(avcodec_free_context)                    \
  X(avcodec_open2)                           \
  X(avcodec_parameters_to_context)           \
  X(avcodec_receive_frame)                   \
  X(avcodec_send_packet)                     \
  X(avformat_alloc_context)                  \
  X(avformat_close_input)                    \
  X(avformat_find_stream_info)               \
  X(avformat_index_get_entry_from_timestamp) \
  X(avformat_open_input)                     \
  X(avio_alloc_context)                      \
  X(avio_context_free)                       \
  X(swr_alloc_set_opts2)                     \
  X(swr_convert)                             \
  X(swr_free)                                \
  X(swr_init)                                \
  X(swr_set_matrix)

#define SCALER_FUNCTIONS(X) \
  X(sws_freeContext)        \
  X(sws_getCachedContext)   \
  X(sws_scale)

#define DECLARE(name) __typeof__(name) *name;
typedef struct {
  CODEC_FUNCTIONS(DECLARE)
  SCALER_FUNCTIONS(DECLARE)
} libav_functions;
#undef DECLARE

extern libav_functions libav;
