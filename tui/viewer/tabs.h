/* The row of tabs above the view, and the keys that choose one. */
#ifndef VIEWER_TABS_H
#define VIEWER_TABS_H

#include "tui/viewer/browser.h"

bool tabs_include(const struct browser *browser, const struct view *view);
/* False if the request is not about tabs. */
bool tabs_act(struct browser *browser, struct action_request request);
/* Shortens the titles to fit, and then leaves out the first tabs if the current one needs that. */
void tabs_draw(const struct browser *browser, struct pen *pen);

#endif
