/* What every view of a table has in common. */
#ifndef VIEWER_TABLE_VIEW_H
#define VIEWER_TABLE_VIEW_H

#include "tui/table/fold_list.h"
#include "tui/table/pattern.h"
#include "tui/table/table_data.h"
#include "tui/table/table_draw.h"

struct table_widget {
	struct table_data data;
	struct fold_list list;
	struct widths widths;
	struct pattern *filter; /* or NULL */
	uint32_t match_count;	/* of the filter */
	bool hide_small;
	bool outdated;	       /* the filter has changed since the list was made */
	uint64_t heaviest_end; /* the identity of the row where `w` last stopped */
};

/* For a view that shows its rows as lines. Another may borrow any of these functions. */
extern const struct view_ops table_view_ops;

bool table_view_prepare(struct browser *browser, struct pane *pane);
bool table_view_act(struct browser *browser, struct pane *pane, struct action_request request);
char *table_view_status(const struct pane *pane);
int table_view_save(struct browser *browser, struct pane *pane, const char *path);

/* `listing` may be NULL. */
void table_widget_free(struct table_widget *widget);
/* Lets go of the table, and keeps the folds, the selection and the filter. */
void table_widget_unload(struct table_widget *widget);

const struct table *table_widget_table(const struct table_widget *widget);
/* NULL unless the table compares and could be explained. */
const struct explanation *table_widget_explanation(const struct table_widget *widget);
/* The listing of the pane, or of the one that it lies over. */
struct table_widget *table_view_under(const struct pane *pane);
/* Does a row with this label stand for a whole family? */
bool table_widget_is_family(const struct table_widget *widget, label_id label);
/* An empty text ends the filter. If that is cancelled, returns false and keeps the old one. */
bool search_set_filter(struct browser *browser, struct pane *pane, const char *text);
/* The place that keeps just what the row's total holds. NULL, with a notice, if there is none. */
struct drill_path *table_view_drill_path(struct browser *browser, const struct pane *pane,
					 uint32_t row);

#endif
