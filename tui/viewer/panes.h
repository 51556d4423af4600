/* The way from the first view to the one on the screen, and the panes that are remembered. */
#ifndef VIEWER_PANES_H
#define VIEWER_PANES_H

#include "tui/viewer/browser.h"

void stack_free(struct browser *browser);

/* All of these change nothing, and return false or NULL, if they are cancelled. */

bool stack_prepare(struct browser *browser, struct pane *pane);
/* The pane as the user left it, up to date but not shown. Not for overlays. */
struct pane *stack_fetch(struct browser *browser, const struct view *view, struct place *place);
bool stack_push(struct browser *browser, const struct view *view, struct place *place);
/* Shows another view of the same place. */
bool stack_switch(struct browser *browser, const struct view *view);
/* Also false if there is no way back. */
bool stack_pop(struct browser *browser);

/* Frees the tables that were used longest ago, until the rest fits a fixed budget. */
void stack_trim(struct browser *browser);
/* Frees more, before a query whose answer may be as large as any. The way back is spared. */
void stack_make_room(struct browser *browser);
/* Frees all that was worked out from earlier editions of the traces and is not on the screen. */
void stack_drop_stale(struct browser *browser);

#endif
