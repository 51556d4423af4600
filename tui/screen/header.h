/* The lines above the view. The lower the screen, the fewer there are. */
#ifndef SCREEN_HEADER_H
#define SCREEN_HEADER_H

#include "tui/screen/state.h"

/* Returns how many lines it took. */
int header_draw(const struct browser *browser);

#endif
