/*
 * Draws the lines above the view: the title, the headline, warnings, unfinished work and the tabs.
 * A short screen gets fewer of them.
 */
#ifndef VIEWER_HEADER_H
#define VIEWER_HEADER_H

#include "tui/browser/browser.h"

/* Returns how many lines it took. */
int header_draw(const struct browser *browser);

#endif
