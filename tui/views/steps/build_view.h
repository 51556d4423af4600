/* The Build view: the steps of a build on a timeline. In a comparison, side A is above side B. */
#ifndef VIEWS_BUILD_VIEW_H
#define VIEWS_BUILD_VIEW_H

#include "tui/browser/browser.h"

extern const struct view build_view;

/* On top of the present view, with a step of this name selected. */
void build_view_show_step(struct browser *browser, enum side side, label_id name);

#endif
