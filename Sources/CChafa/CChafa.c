#include "CChafa.h"

#include <chafa.h>
#include <string.h>

char *segue_render_picture(const uint8_t *pixels, int width, int height, segue_picture_options options) {
  static const ChafaPixelMode modes[] = {CHAFA_PIXEL_MODE_SYMBOLS, CHAFA_PIXEL_MODE_SIXELS, CHAFA_PIXEL_MODE_KITTY, CHAFA_PIXEL_MODE_ITERM2};
  chafa_set_n_threads(1);
  ChafaSymbolMap *symbols = chafa_symbol_map_new();
  // The Linux console's fonts have half blocks and little more.
  ChafaSymbolTags blocks = options.colours < 256 ? CHAFA_SYMBOL_TAG_VHALF : CHAFA_SYMBOL_TAG_HALF | CHAFA_SYMBOL_TAG_QUAD;
  chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE | (options.is_unicode ? blocks : 0));
  ChafaCanvasConfig *config = chafa_canvas_config_new();
  chafa_canvas_config_set_symbol_map(config, symbols);
  chafa_canvas_config_set_geometry(config, options.columns, options.rows);
  chafa_canvas_config_set_cell_geometry(config, options.cell_width, options.cell_height);
  chafa_canvas_config_set_pixel_mode(config, modes[options.mode]);
  bool is_true = options.mode != segue_blocks || options.colours > 256;
  chafa_canvas_config_set_canvas_mode(config, is_true ? CHAFA_CANVAS_MODE_TRUECOLOR : options.colours == 256 ? CHAFA_CANVAS_MODE_INDEXED_240 : CHAFA_CANVAS_MODE_INDEXED_8);
  if (!is_true) chafa_canvas_config_set_color_space(config, CHAFA_COLOR_SPACE_DIN99D);
  ChafaCanvas *canvas = chafa_canvas_new(config);
  chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, pixels, width, height, width * 4);
  ChafaTermInfo *terminal = chafa_term_db_get_fallback_info(chafa_term_db_get_default());
  GString *printed = chafa_canvas_print(canvas, terminal);
  char *output = strdup(printed->str);
  g_string_free(printed, TRUE);
  chafa_term_info_unref(terminal);
  chafa_canvas_unref(canvas);
  chafa_canvas_config_unref(config);
  chafa_symbol_map_unref(symbols);
  return output;
}
