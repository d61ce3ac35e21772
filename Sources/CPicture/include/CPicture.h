// JPEG and PNG through libjpeg and libpng, whose error handling needs `setjmp`. Results are the
// caller's to free.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// RGBA pixels, or null. `width` and `height` are set as soon as they are known, also for a picture
/// that is refused.
uint8_t *segue_decode_picture(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width, int *height);
uint8_t *segue_encode_png(const uint8_t *pixels, int width, int height, size_t *size);
