// SoundTouch behind a C interface: it changes the speed of interleaved samples and keeps their pitch.
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct segue_stretcher segue_stretcher;

/// Null for a format that SoundTouch cannot handle.
segue_stretcher *segue_stretcher_open(int rate, int channels, double speed);
void segue_stretcher_close(segue_stretcher *stretcher);
/// Takes samples, or with none, finishes. Gives how many frames are ready.
size_t segue_stretcher_put(segue_stretcher *stretcher, const float *samples, size_t frames);
size_t segue_stretcher_take(segue_stretcher *stretcher, float *samples, size_t frames);

#ifdef __cplusplus
}
#endif
