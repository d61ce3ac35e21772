#define NCURSES_WIDECHAR 1
#include <locale.h>
#include <ncurses.h>
#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

extern int wcwidth(wchar_t);

static inline WINDOW *segue_window(void) { return stdscr; }
static inline int segue_colours(void) { return has_colors() ? COLORS : 0; }
static inline int segue_function_key(int number) { return KEY_F(number); }

static inline attr_t segue_attributes(bool bold, bool dim, bool reversed, bool underlined) {
  return (bold ? A_BOLD : 0) | (dim ? A_DIM : 0) | (reversed ? A_REVERSE : 0) | (underlined ? A_UNDERLINE : 0);
}

/// Draws a character with its marks. One whose width the C library sees otherwise would shift the row, and becomes "?".
static inline void segue_put(int y, int x, uint32_t scalar, const uint32_t *marks, int width, attr_t attributes, int pair) {
  wchar_t text[CCHARW_MAX + 1] = {(wchar_t)scalar};
  bool fits = scalar < 0x7F || wcwidth(scalar) == width;
  for (int mark = 0, count = 1; fits && mark < CCHARW_MAX - 1 && marks[mark]; mark++) {
    if (wcwidth(marks[mark]) == 0) text[count++] = marks[mark];
  }
  cchar_t cell;
  setcchar(&cell, fits ? text : L"?", attributes, 0, &pair);
  for (int column = 0; column < (fits ? 1 : width); column++) mvwadd_wch(stdscr, y, x + column, &cell);
}

/// Keeps the next refresh from scrolling, which would drag a picture along. ncurses has no switch for that: it finds
/// moved lines by their hashes, which `redrawwin` resets. Putting the cells back keeps the update as small as it was.
static inline void segue_forbid_scrolling(void) {
  WINDOW *shown = dupwin(curscr);
  if (!shown) return;
  redrawwin(stdscr);
  overwrite(shown, curscr);
  delwin(shown);
}
