/* Opens, closes and remembers panes, keeps them up to date, and limits the memory that they use. */
#ifndef BROWSER_PANES_H
#define BROWSER_PANES_H

#include "tui/browser/browser.h"

void panes_free(struct browser *browser);

/* If the user cancels one of these, it returns false or NULL, and the screen stays as it was. */

/* Calls the view's `prepare`, unless the pane is up to date. */
bool panes_prepare(struct browser *browser, struct pane *pane);
/* The pane as the user left it, up to date but not shown. Not for overlays. */
struct pane *panes_fetch(struct browser *browser, const struct view *view,
			 struct drill_path *drill);
bool panes_push(struct browser *browser, const struct view *view, struct drill_path *drill);
/* Shows another view of the same drill path, in place of the present one. */
bool panes_switch(struct browser *browser, const struct view *view);
/* Also false if there is nothing to go back to. */
bool panes_pop(struct browser *browser);
bool panes_apply_settings(struct browser *browser, const struct view_settings *settings);
/* Reads the traces again. */
bool panes_reload(struct browser *browser);

/* Opens the overlay, or closes it if it is on the screen. */
void panes_toggle_overlay(struct browser *browser, const struct view *view);

/* Frees the least recently used tables, until the rest fit a fixed budget. */
void panes_trim(struct browser *browser);
/* Frees more of them, before a query that may be very large. Spares the panes on the stack. */
void panes_make_room(struct browser *browser);

#endif
