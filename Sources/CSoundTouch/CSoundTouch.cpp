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
    // SoundTouch refuses a format by throwing, which must not reach Swift.
    return nullptr;
  }
}

void segue_stretcher_close(segue_stretcher *stretcher) {
  delete stretcher;
}

void segue_stretcher_put(segue_stretcher *stretcher, const float *samples, size_t frames) {
  stretcher->putSamples(samples, frames);
}

void segue_stretcher_finish(segue_stretcher *stretcher) {
  stretcher->flush();
}

size_t segue_stretcher_ready_frames(const segue_stretcher *stretcher) {
  return stretcher->numSamples();
}

void segue_stretcher_take(segue_stretcher *stretcher, float *samples, size_t frames) {
  stretcher->receiveSamples(samples, frames);
}
