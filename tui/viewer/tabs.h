/* The row of tabs above the view, and the keys that choose one. */
#ifndef VIEWER_TABS_H
#define VIEWER_TABS_H

#include "tui/browser/browser.h"

bool tabs_include(const struct browser *browser, const struct view *view);
/* False if the request is not about tabs. */
bool tabs_act(struct browser *browser, struct action_request request);
/*
 * Draws those that apply, and leaves the pen after the last. They may take two lines. If they need
 * more, it draws the lines that hold the current one.
 */
void tabs_draw(const struct browser *browser, struct pen *pen);

#endif
