#include "Library.h"

#include <dlfcn.h>
#include <pthread.h>

#include "CLibav.h"

#define FORMAT_VERSION AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR)
#define SCALER_VERSION AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR)

#define RESOLVE(name)                 \
  libav.name = dlsym(library, #name); \
  if (!libav.name) return;

libav_functions libav;

static bool has_codecs;
static bool has_scaler;

static void load_codecs(void) {
  // libavformat brings in avcodec, avutil and swresample.
  void *library = dlopen("libavformat.so." FORMAT_VERSION, RTLD_LAZY);
  if (!library) return;
  CODEC_FUNCTIONS(RESOLVE)
  libav.av_log_set_level(AV_LOG_QUIET);
  has_codecs = true;
}

static void load_scaler(void) {
  void *library = dlopen("libswscale.so." SCALER_VERSION, RTLD_LAZY);
  if (!library) return;
  SCALER_FUNCTIONS(RESOLVE)
  has_scaler = true;
}

const char *segue_av_load_codecs(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_codecs);
  return has_codecs ? NULL : "libavformat" FORMAT_VERSION;
}

const char *segue_av_load_scaler(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_scaler);
  return has_scaler ? NULL : "libswscale" SCALER_VERSION;
}

segue_av_fault segue_av_fault_of(int error) {
  switch (error) {
    case AVERROR_EOF:
    case AVERROR(EIO):
      return segue_av_fault_cut_off;
    case AVERROR_DECODER_NOT_FOUND:
    case AVERROR_PATCHWELCOME:
    case AVERROR(ENOSYS):
      return segue_av_fault_unknown_codec;
    case AVERROR(ENOMEM):
      return segue_av_fault_too_large;
    default:
      return segue_av_fault_damaged;
  }
}
