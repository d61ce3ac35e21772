#include "CChafa.h"

#include <chafa.h>
#include <string.h>

enum { bytes_per_pixel = 4, indexed_colours = 256 };

static const ChafaPixelMode pixel_modes[] = {
    [segue_blocks] = CHAFA_PIXEL_MODE_SYMBOLS,
    [segue_sixel] = CHAFA_PIXEL_MODE_SIXELS,
    [segue_kitty] = CHAFA_PIXEL_MODE_KITTY,
    [segue_iterm] = CHAFA_PIXEL_MODE_ITERM2,
};

static ChafaSymbolTags symbol_tags(segue_picture_options options) {
  if (!options.is_unicode) return CHAFA_SYMBOL_TAG_SPACE;
  // The Linux console's fonts have half blocks and little more.
  bool is_plain = options.colours < indexed_colours || options.moves;
  if (is_plain) return CHAFA_SYMBOL_TAG_SPACE | CHAFA_SYMBOL_TAG_VHALF;
  return CHAFA_SYMBOL_TAG_SPACE | CHAFA_SYMBOL_TAG_HALF | CHAFA_SYMBOL_TAG_QUAD;
}

static ChafaCanvasMode canvas_mode(segue_picture_options options) {
  if (options.mode != segue_blocks) return CHAFA_CANVAS_MODE_TRUECOLOR;
  if (options.colours > indexed_colours) return CHAFA_CANVAS_MODE_TRUECOLOR;
  if (options.colours == indexed_colours) return CHAFA_CANVAS_MODE_INDEXED_240;
  return CHAFA_CANVAS_MODE_INDEXED_8;
}

/// The caller releases it.
static ChafaCanvas *new_canvas(segue_picture_options options) {
  ChafaSymbolMap *symbols = chafa_symbol_map_new();
  chafa_symbol_map_add_by_tags(symbols, symbol_tags(options));

  ChafaCanvasConfig *config = chafa_canvas_config_new();
  chafa_canvas_config_set_symbol_map(config, symbols);
  chafa_canvas_config_set_geometry(config, options.columns, options.rows);
  chafa_canvas_config_set_cell_geometry(config, options.cell_width, options.cell_height);
  chafa_canvas_config_set_pixel_mode(config, pixel_modes[options.mode]);
  ChafaCanvasMode mode = canvas_mode(options);
  chafa_canvas_config_set_canvas_mode(config, mode);
  if (options.moves) {
    chafa_canvas_config_set_work_factor(config, 0);
    // It would stretch each frame's contrast, and so make the brightness flicker.
    chafa_canvas_config_set_preprocessing_enabled(config, FALSE);
  } else if (mode != CHAFA_CANVAS_MODE_TRUECOLOR) {
    // With few colours, the nearest is chosen as the eye sees it.
    chafa_canvas_config_set_color_space(config, CHAFA_COLOR_SPACE_DIN99D);
  }

  // The canvas keeps copies of both.
  ChafaCanvas *canvas = chafa_canvas_new(config);
  chafa_canvas_config_unref(config);
  chafa_symbol_map_unref(symbols);
  return canvas;
}

char *segue_render_picture(const uint8_t *pixels, int width, int height,
                           segue_picture_options options) {
  chafa_set_n_threads(1);
  ChafaCanvas *canvas = new_canvas(options);
  chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, pixels, width, height,
                               width * bytes_per_pixel);

  ChafaTermInfo *terminal = chafa_term_db_get_fallback_info(chafa_term_db_get_default());
  GString *printed = chafa_canvas_print(canvas, terminal);
  char *output = strdup(printed->str);

  g_string_free(printed, TRUE);
  chafa_term_info_unref(terminal);
  chafa_canvas_unref(canvas);
  return output;
}
