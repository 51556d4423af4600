/* The lines above the view. The lower the screen, the fewer there are. */
#ifndef VIEWER_HEADER_H
#define VIEWER_HEADER_H

#include "tui/viewer/browser.h"

/* Returns how many lines it took. */
int header_draw(const struct browser *browser);

#endif
