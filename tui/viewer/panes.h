/* The way from the first view to the one on the screen, and the panes that are remembered. */
#ifndef VIEWER_PANES_H
#define VIEWER_PANES_H

#include "tui/viewer/browser.h"

void panes_free(struct browser *browser);

/* All of these change nothing, and return false or NULL, if they are cancelled. */

bool panes_prepare(struct browser *browser, struct pane *pane);
/* The pane as the user left it, up to date but not shown. Not for overlays. */
struct pane *panes_fetch(struct browser *browser, const struct view *view,
			 struct drill_path *drill);
bool panes_push(struct browser *browser, const struct view *view, struct drill_path *drill);
/* Shows another view of the same place. */
bool panes_switch(struct browser *browser, const struct view *view);
/* Also false if there is no way back. */
bool panes_pop(struct browser *browser);

/* Frees the tables that were used longest ago, until the rest fits a fixed budget. */
void panes_trim(struct browser *browser);
/* Frees more, before a query whose answer may be as large as any. The way back is spared. */
void panes_make_room(struct browser *browser);
/* Frees all that was worked out from earlier editions of the traces and is not on the screen. */
void panes_drop_stale(struct browser *browser);

#endif
