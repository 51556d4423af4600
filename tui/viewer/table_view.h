/* What every view of a table has in common. */
#ifndef VIEWER_TABLE_VIEW_H
#define VIEWER_TABLE_VIEW_H

#include "tui/table/fold_list.h"
#include "tui/table/pattern.h"
#include "tui/table/table_data.h"
#include "tui/table/table_draw.h"

struct listing {
	struct digest digest;
	struct list list;
	struct grid grid;
	struct pattern *filter; /* or NULL */
	uint32_t match_count;	/* of the filter */
	bool hide_small;
	bool outdated;	    /* the filter has changed since the list was made */
	uint64_t trail_end; /* the identity of the row where `w` last stopped */
};

/* For a view that shows its rows as lines. Another may borrow any of these functions. */
extern const struct view_ops listing_ops;

bool listing_prepare(struct browser *browser, struct pane *pane);
bool listing_act(struct browser *browser, struct pane *pane, struct request request);
char *listing_status(const struct pane *pane);
int listing_save(struct browser *browser, struct pane *pane, const char *path);

/* `listing` may be NULL. */
void listing_free(struct listing *listing);
/* Lets go of the table, and keeps the folds, the selection and the filter. */
void listing_shed(struct listing *listing);

const struct table *listing_table(const struct listing *listing);
/* NULL unless the table compares and could be explained. */
const struct explanation *listing_explanation(const struct listing *listing);
/* The listing of the pane, or of the one that it lies over. */
struct listing *listing_under(const struct pane *pane);
/* Does a row with this label stand for a whole family? */
bool listing_is_family(const struct listing *listing, label_id label);
/* An empty text ends the filter. If that is cancelled, returns false and keeps the old one. */
bool listing_filter(struct browser *browser, struct pane *pane, const char *text);
/* The place that keeps just what the row's total holds. NULL, with a notice, if there is none. */
struct place *listing_place_of_row(struct browser *browser, const struct pane *pane, uint32_t row);

#endif
