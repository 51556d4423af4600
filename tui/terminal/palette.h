/* How each style looks on this terminal. */
#ifndef TERMINAL_PALETTE_H
#define TERMINAL_PALETTE_H

#define NCURSES_WIDECHAR 1
#include <curses.h>

#include "tui/terminal/canvas.h"

struct look {
	attr_t attributes;
	short pair;
};

/* Call it once curses has started. Uses no colour under NO_COLOR, or if the terminal has none. */
void palette_choose(struct look looks[STYLE_COUNT]);

#endif
