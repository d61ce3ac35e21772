// SoundTouch behind a C interface: it changes the speed of interleaved samples and keeps their
// pitch.
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct segue_stretcher segue_stretcher;

/// Null for a format that SoundTouch cannot handle.
segue_stretcher *segue_stretcher_open(int rate, int channels, double speed);
/// Null is allowed.
void segue_stretcher_close(segue_stretcher *stretcher);

void segue_stretcher_put(segue_stretcher *stretcher, const float *samples, size_t frames);
/// Says that no more will be put, which makes the last frames ready.
void segue_stretcher_finish(segue_stretcher *stretcher);

size_t segue_stretcher_ready_frames(const segue_stretcher *stretcher);
/// Takes frames that are ready.
void segue_stretcher_take(segue_stretcher *stretcher, float *samples, size_t frames);

#ifdef __cplusplus
}
#endif
