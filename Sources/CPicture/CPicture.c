#include "CPicture.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
// jpeglib.h needs stdio.h before it.
#include <jpeglib.h>
#include <png.h>

enum { bytes_per_pixel = 4 };

/// Tells libpng that rows have no padding between them.
static const png_int_32 packed_rows = 0;

/// Null if there are too many, or there is no memory for them.
static uint8_t *allocate_pixels(size_t width, size_t height, int64_t most_pixels) {
  size_t count = width * height;
  return count <= (size_t)most_pixels ? malloc(count * bytes_per_pixel) : NULL;
}

static bool is_jpeg(const uint8_t *bytes, size_t size) {
  return size > 2 && bytes[0] == 0xFF && bytes[1] == 0xD8;
}

static void give_up(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }
static void keep_quiet(j_common_ptr jpeg) {}

static uint8_t *decode_jpeg(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width,
                            int *height) {
  jmp_buf on_failure;
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &on_failure};
  errors.error_exit = give_up;
  errors.output_message = keep_quiet;
  // Volatile, or the jump back might lose its value.
  uint8_t *volatile pixels = NULL;
  if (setjmp(on_failure)) {
    jpeg_destroy_decompress(&jpeg);
    free(pixels);
    return NULL;
  }

  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, bytes, size);
  jpeg_read_header(&jpeg, TRUE);
  *width = jpeg.image_width;
  *height = jpeg.image_height;
  pixels = allocate_pixels(jpeg.image_width, jpeg.image_height, most_pixels);
  if (!pixels) give_up((j_common_ptr)&jpeg);

  jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&jpeg);
  size_t row_size = (size_t)jpeg.image_width * bytes_per_pixel;
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = pixels + jpeg.output_scanline * row_size;
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_destroy_decompress(&jpeg);
  return pixels;
}

static uint8_t *decode_png(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width,
                           int *height) {
  png_image png = {.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&png, bytes, size)) return NULL;
  *width = png.width;
  *height = png.height;
  png.format = PNG_FORMAT_RGBA;
  uint8_t *pixels = allocate_pixels(png.width, png.height, most_pixels);
  if (pixels && png_image_finish_read(&png, NULL, pixels, packed_rows, NULL)) return pixels;
  png_image_free(&png);
  free(pixels);
  return NULL;
}

uint8_t *segue_decode_picture(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width,
                              int *height) {
  if (is_jpeg(bytes, size)) return decode_jpeg(bytes, size, most_pixels, width, height);
  return decode_png(bytes, size, most_pixels, width, height);
}

uint8_t *segue_encode_png(const uint8_t *pixels, int width, int height, size_t *size) {
  png_image png = {
      .version = PNG_IMAGE_VERSION,
      .width = width,
      .height = height,
      .format = PNG_FORMAT_RGBA,
      .flags = PNG_IMAGE_FLAG_FAST,
  };
  *size = PNG_IMAGE_PNG_SIZE_MAX(png);
  uint8_t *bytes = malloc(*size);
  if (!bytes) return NULL;
  const bool narrows_to_8_bits = false;
  if (png_image_write_to_memory(&png, bytes, size, narrows_to_8_bits, pixels, packed_rows, NULL)) {
    return bytes;
  }
  free(bytes);
  return NULL;
}
