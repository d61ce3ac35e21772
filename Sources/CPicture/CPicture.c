#include "CPicture.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
// jpeglib.h needs stdio.h before it.
#include <jpeglib.h>
#include <png.h>

static void leave(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }
static void keep_quiet(j_common_ptr jpeg) {}

static uint8_t *decode_jpeg(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width, int *height) {
  jmp_buf failure;
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &failure};
  errors.error_exit = leave, errors.output_message = keep_quiet;
  uint8_t *volatile pixels = NULL;
  if (setjmp(failure)) {
    jpeg_destroy_decompress(&jpeg);
    free(pixels);
    return NULL;
  }
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, bytes, size);
  jpeg_read_header(&jpeg, TRUE);
  *width = jpeg.image_width, *height = jpeg.image_height;
  if ((int64_t)*width * *height > most_pixels || !(pixels = malloc((size_t)*width * *height * 4))) leave((j_common_ptr)&jpeg);
  jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    JSAMPROW row = pixels + (size_t)jpeg.output_scanline * *width * 4;
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_destroy_decompress(&jpeg);
  return pixels;
}

uint8_t *segue_decode_picture(const uint8_t *bytes, size_t size, int64_t most_pixels, int *width, int *height) {
  if (size > 2 && bytes[0] == 0xFF && bytes[1] == 0xD8) return decode_jpeg(bytes, size, most_pixels, width, height);
  png_image png = {.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&png, bytes, size)) return NULL;
  *width = png.width, *height = png.height;
  png.format = PNG_FORMAT_RGBA;
  uint8_t *pixels = (int64_t)png.width * png.height <= most_pixels ? malloc((size_t)png.width * png.height * 4) : NULL;
  if (pixels && png_image_finish_read(&png, NULL, pixels, 0, NULL)) return pixels;
  png_image_free(&png);
  free(pixels);
  return NULL;
}

uint8_t *segue_encode_png(const uint8_t *pixels, int width, int height, size_t *size) {
  png_image png = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA, .flags = PNG_IMAGE_FLAG_FAST};
  *size = PNG_IMAGE_PNG_SIZE_MAX(png);
  uint8_t *bytes = malloc(*size);
  if (bytes && png_image_write_to_memory(&png, bytes, size, 0, pixels, 0, NULL)) return bytes;
  free(bytes);
  return NULL;
}
