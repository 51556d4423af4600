/* Where Enter and `w` lead from a row. */
#ifndef VIEWS_DRILL_H
#define VIEWS_DRILL_H

#include "tui/browser/browser.h"

/* Each is an `enter` for a view. On a family, they all list its members. */

/* To its functions; or, where it has none, to its other subjects or its units. */
void drill_to_subjects(struct browser *browser, struct pane *pane, uint32_t row);
/* To the Source view; or to its timers, where most of its time lies outside every subject. */
void drill_to_source(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_tree(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_timers(struct browser *browser, struct pane *pane, uint32_t row);
void drill_to_units(struct browser *browser, struct pane *pane, uint32_t row);

/*
 * Selects what the headline names; with none, the end of the costliest path. Called again, it
 * drills in: from timers or phases to a subject, and from there to its timers or its unit.
 */
void drill_heaviest_path(struct browser *browser);

#endif
