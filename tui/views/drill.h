/* The ways from a row into what it is made of. */
#ifndef VIEWS_DRILL_H
#define VIEWS_DRILL_H

#include "tui/viewer/browser.h"

/* Each is an `enter` for a view. On a family, they all list its members. */

/* To its functions; or, where it has none, to its templates, headers or units. */
void drill_to_subjects(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_tree(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_timers(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_units(struct browser *browser, struct pane *pane, uint32_t row);

/* One stage along the heaviest path or the largest change: timers, then a subject, then a unit. */
void drill_heaviest_path(struct browser *browser);

#endif
