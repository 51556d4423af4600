/* The Steps view: the processes of a build as a table. */
#ifndef VIEWS_STEPS_VIEW_H
#define VIEWS_STEPS_VIEW_H

#include "tui/browser/browser.h"
#include "tui/widgets/text_box.h"

extern const struct view steps_view;

/*
 * Each opens it in place of the present view, in that order. With no steps, the peak
 * is of units.
 */
void steps_view_open_by_wall_share(struct browser *browser);
void steps_view_open_by_peak(struct browser *browser);

/* Adds what a row's figures do not say: the command of its step. */
void steps_view_add_details(struct text_box *box, const struct dataset *dataset, label_id row);

#endif
