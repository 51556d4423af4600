/* A cursor in a number of lines, and the window that shows some of them. */
#ifndef WIDGETS_SCROLL_H
#define WIDGETS_SCROLL_H

#include <stdbool.h>

#include "tui/terminal/keys.h"

struct scroll {
	size_t count;
	size_t cursor, top;
	size_t height; /* as last drawn */
};

/* False if the action is not a movement. */
bool scroll_act(struct scroll *scroll, enum action action);
/* Moves the window to show the cursor, and to waste no room. */
void scroll_fit(struct scroll *scroll, size_t height);

#endif
