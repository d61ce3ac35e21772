// ncurses, with functions for the macros that Swift cannot see.
#define NCURSES_WIDECHAR 1
#include <locale.h>
#include <ncurses.h>
#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

extern int wcwidth(wchar_t);

// From term.h, whose macros would take hundreds of plain words.
extern const char *const boolnames[], *const numnames[], *const strnames[];
extern struct term *cur_term;
extern int setupterm(const char *, int, int *);
extern int del_curterm(struct term *);

static inline void segue_unload_entry(void) { del_curterm(cur_term); }

/// The names of terminfo's capabilities, in the order of a compiled entry. Each list ends in null.
static inline const char *const *segue_flag_names(void) { return boolnames; }
static inline const char *const *segue_number_names(void) { return numnames; }
static inline const char *const *segue_string_names(void) { return strnames; }

static inline WINDOW *segue_window(void) { return stdscr; }
static inline int segue_colours(void) { return COLORS; }
static inline int segue_function_key(int number) { return KEY_F(number); }

static inline attr_t segue_attributes(bool bold, bool dim, bool reversed, bool underlined) {
  attr_t attributes = A_NORMAL;
  if (bold) attributes |= A_BOLD;
  if (dim) attributes |= A_DIM;
  if (reversed) attributes |= A_REVERSE;
  if (underlined) attributes |= A_UNDERLINE;
  return attributes;
}

/// Draws a character with its marks, of which there are four unless a zero ends them sooner.
static inline void segue_put(int y, int x, uint32_t scalar, const uint32_t *marks, int width,
                             attr_t attributes, int pair) {
  cchar_t cell;
  bool is_ascii = scalar < 0x7F;
  if (!is_ascii && wcwidth(scalar) != width) {
    // A character whose width the C library sees otherwise would shift the row.
    setcchar(&cell, L"?", attributes, 0, &pair);
    for (int column = 0; column < width; column++) mvwadd_wch(stdscr, y, x + column, &cell);
    return;
  }

  wchar_t text[CCHARW_MAX + 1] = {(wchar_t)scalar};
  int length = 1;
  for (int index = 0; index < CCHARW_MAX - 1 && marks[index]; index++) {
    if (wcwidth(marks[index]) == 0) text[length++] = marks[index];
  }
  setcchar(&cell, text, attributes, 0, &pair);
  mvwadd_wch(stdscr, y, x, &cell);
}

/// Keeps the next refresh from scrolling the rows that change, which would drag a picture along.
/// ncurses has no switch for that: it finds moved rows by their hashes, which `wredrawln` resets.
/// Putting the cells back keeps the update as small as it was.
static inline void segue_forbid_scrolling(const int *rows, long count) {
  const int last_column = getmaxx(curscr) - 1;
  WINDOW *shown = newpad(1, last_column + 1);
  if (!shown) return;
  for (long index = 0; index < count; index++) {
    const int row = rows[index];
    copywin(curscr, shown, row, 0, 0, 0, 0, last_column, false);
    wredrawln(stdscr, row, 1);
    copywin(shown, curscr, 0, 0, row, 0, row, last_column, false);
  }
  delwin(shown);
}
