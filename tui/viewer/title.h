/* The first line: what is open, and its total. */
#ifndef VIEWER_TITLE_H
#define VIEWER_TITLE_H

#include "tui/viewer/browser.h"

/* With `alone` there is no other line for the scope or for a sign of warnings. */
void title_draw(const struct browser *browser, struct pen pen, bool alone, bool warned);

#endif
