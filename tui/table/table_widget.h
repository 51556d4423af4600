/* A table as the user has arranged it: its data, folds, selection, filter and column widths. */
#ifndef TABLE_TABLE_WIDGET_H
#define TABLE_TABLE_WIDGET_H

#include "tui/table/fold_list.h"
#include "tui/table/pattern.h"
#include "tui/table/table_data.h"
#include "tui/table/widths.h"

/* A zeroed struct is empty. Only table_widget_update, _unload and _free accept an empty one. */
struct table_widget {
	struct table_data data;
	struct fold_list list;
	struct widths widths;
	struct pattern *filter; /* or NULL */
	uint32_t match_count;	/* of the filter */
	bool hide_small;
	bool filter_changed;   /* since the list was made */
	uint64_t heaviest_end; /* the identity of the row where `w` last stopped */
};

/*
 * Computes what has changed since the last update. If cancelled, returns false and
 * stays as it was.
 */
bool table_widget_update(struct table_widget *widget, const struct table_spec *spec);
/* Frees the rows to save memory. Keeps the folds, the selection and the filter. */
void table_widget_unload(struct table_widget *widget);

const struct table *table_widget_table(const struct table_widget *widget);
/* Does a row with this label stand for a whole family? */
bool table_widget_is_family(const struct table_widget *widget, label_id label);

/* For the rest, `widget` may be NULL. */

void table_widget_free(struct table_widget *widget);
/* NULL unless the table is a comparison that could be explained. */
const struct explanation *table_widget_explanation(const struct table_widget *widget);
/* The selected row's label, or LABEL_NONE. That row then stays selected when the order changes. */
label_id table_widget_pin_selection(struct table_widget *widget);

#endif
