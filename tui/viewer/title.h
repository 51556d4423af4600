/* Draws the first line of the screen: what is open, and its total. */
#ifndef VIEWER_TITLE_H
#define VIEWER_TITLE_H

#include "tui/browser/browser.h"

/* With `alone` it is the only line above the view, and also shows the scope and a warning sign. */
void title_draw(const struct browser *browser, struct pen pen, bool alone, bool warned);

#endif
