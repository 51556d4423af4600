/* The views that the digits choose. */
#ifndef VIEWER_TABS_H
#define VIEWER_TABS_H

#include "tui/viewer/browser.h"

/* The view that the command line asks for. */
const struct view *tabs_view_of(const struct query *query);

/* For ACTION_TAB, ACTION_NEXT_TAB and ACTION_PREVIOUS_TAB. */
void tabs_act(struct browser *browser, struct action_request request);
/* Titles shrink to fit the pen's room. */
void tabs_draw(const struct browser *browser, struct pen *pen);

#endif
