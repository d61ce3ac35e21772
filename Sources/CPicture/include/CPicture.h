// JPEG and PNG through libjpeg and libpng, whose error handling needs `setjmp`.
//
// Pixels are RGBA, row by row. Results are the caller's to free, and null on failure.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// `width` and `height` are set as soon as they are known, also for a picture that is refused.
uint8_t *segue_decode_picture(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width,
                              int *height);
uint8_t *segue_encode_png(const uint8_t *pixels, int width, int height, size_t *size);
