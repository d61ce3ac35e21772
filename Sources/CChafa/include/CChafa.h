// Pictures as terminal output, through chafa.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum { segue_blocks, segue_sixel, segue_kitty, segue_iterm } segue_picture_mode;

typedef struct {
  segue_picture_mode mode;
  /// For blocks: how many colours the terminal has, and whether it has UTF-8.
  int colours;
  bool is_unicode;
  /// Whether it is one frame of many, to be made quickly rather than finely.
  bool moves;
  /// The area to fill, in cells.
  int columns, rows;
  /// In pixels.
  int cell_width, cell_height;
} segue_picture_options;

/// The escape sequences that draw RGBA pixels, to be freed by the caller. Blocks come as one line
/// for each row.
char *segue_render_picture(const uint8_t *pixels, int width, int height,
                           segue_picture_options options);
