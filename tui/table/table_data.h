/* A pane's table, and all that takes a pass over its rows to work out. */
#ifndef TABLE_TABLE_DATA_H
#define TABLE_TABLE_DATA_H

#include "common/compare/breakdown.h"
#include "tui/viewer/browser.h"

/* A zeroed struct holds nothing. Arrays are by row, and NULL where they do not apply. */
struct table_data {
	struct cached_result *result;
	struct cached_result *explanation_result; /* in a comparison */
	struct sort sort; /* as the user chose it, bent to what the table knows */
	bool by_exponent;
	uint32_t *order;
	double *exponents; /* NAN where there is no fit */
	bool *members;	   /* of the place's family */
	struct churn *churn;
	int64_t largest_amount, largest_change; /* for a full bar */
};

/* The question whose answer a view shows of a place. */
struct query_key table_view_query_key(const struct browser *browser, const struct view *view,
				      const struct drill_path *drill);

/* The clock that growth is fitted in. CPU time stands in for elapsed time, which preemption blurs.
 */
enum metric table_data_growth_clock(const struct table_data *data);

/* Makes `next`, which shares with `last` what has not changed. False if cancelled. */
bool table_data_make(struct browser *browser, const struct pane *pane,
		     const struct table_data *last, struct table_data *next);
/* Frees what `digest` does not share with `kept`. */
void table_data_free(struct table_data *data, const struct table_data *kept);

#endif
