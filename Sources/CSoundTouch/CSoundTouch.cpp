#include "CSoundTouch.h"

#include <soundtouch/SoundTouch.h>

#include <memory>

struct segue_stretcher : soundtouch::SoundTouch {};

segue_stretcher *segue_stretcher_open(int rate, int channels, double speed) {
  try {
    auto stretcher = std::make_unique<segue_stretcher>();
    stretcher->setSampleRate(rate);
    stretcher->setChannels(channels);
    stretcher->setTempo(speed);
    return stretcher.release();
  } catch (...) {
    return nullptr;
  }
}

void segue_stretcher_close(segue_stretcher *stretcher) { delete stretcher; }

size_t segue_stretcher_put(segue_stretcher *stretcher, const float *samples, size_t frames) {
  samples ? stretcher->putSamples(samples, frames) : stretcher->flush();
  return stretcher->numSamples();
}

size_t segue_stretcher_take(segue_stretcher *stretcher, float *samples, size_t frames) {
  return stretcher->receiveSamples(samples, frames);
}
