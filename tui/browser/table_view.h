/* The functions that all views of a table share. They join a table widget to the browser. */
#ifndef BROWSER_TABLE_VIEW_H
#define BROWSER_TABLE_VIEW_H

#include "tui/browser/browser.h"
#include "tui/table/table_widget.h"

/* For a view that shows its rows as lines. One that draws them otherwise uses the parts below. */
extern const struct view_ops table_view_ops;

bool table_view_prepare(struct browser *browser, struct pane *pane);
void table_view_draw(struct browser *browser, struct pane *pane, struct area area);
bool table_view_act(struct browser *browser, struct pane *pane, struct action_request request);
int table_view_save(struct browser *browser, struct pane *pane, const char *path);

/* The query whose rows the view shows for this drill path. */
struct query_key table_view_query_key(const struct browser *browser, const struct view *view,
				      const struct drill_path *drill);
/* The drill path that keeps exactly the row's total. NULL, with a notice, if there is none. */
struct drill_path *table_view_drill_path(struct browser *browser, const struct pane *pane,
					 uint32_t row);

#endif
