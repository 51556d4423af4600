/* Where Enter and `w` lead from a row. */
#ifndef VIEWS_DRILL_H
#define VIEWS_DRILL_H

#include "tui/viewer/browser.h"

/* Each is an `enter` for a view. On a family, they all list its members. */

/* To its functions; or, where it has none, to its templates, headers or units. */
void drill_to_subjects(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_tree(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_timers(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_units(struct browser *browser, struct pane *pane, uint32_t row);

/*
 * Selects the end of the heaviest path, or of the largest change. Called again, it drills in: from
 * timers to a function, header or template, and from there to a unit.
 */
void drill_heaviest_path(struct browser *browser);

#endif
