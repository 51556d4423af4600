/*
 * The rows of a table on the screen, with all that takes a pass over them to compute: their order,
 * growth exponents, and the scale of the bars.
 */
#ifndef TABLE_TABLE_DATA_H
#define TABLE_TABLE_DATA_H

#include "common/compare/breakdown.h"
#include "tui/data/query_cache.h"

/* What a table is to show, and the means to compute it. */
struct table_spec {
	struct query_key key;
	struct sort sort;
	bool has_exponents; /* it has a column of growth exponents */
	bool by_exponent;   /* sort by that column, if there is one */
	bool spare_tiny;    /* these four are as in struct visibility_rules */
	bool hide_small;
	label_id target;
	uint32_t lines;

	struct query_cache *cache;
	/* Called before each long step with a word for it, such as "Sorting". */
	const struct progress *(*progress)(void *context, const char *activity);
	void *context;
};

/* A zeroed struct holds nothing. Arrays are indexed by row, and NULL where they do not apply. */
struct table_data {
	struct cached_result *result;
	struct cached_result *explanation_result; /* in a comparison */
	struct sort sort; /* the user's choice, or the nearest that this table allows */
	bool by_exponent;
	uint32_t *order;
	double *exponents; /* NAN where there is no fit */
	bool *members;	   /* is the row in the family that was drilled into? */
	struct churn *churn;
	int64_t largest_amount, largest_change; /* what a full bar stands for */
};

/* Makes `next`, which shares with `last` what has not changed. False if cancelled. */
bool table_data_make(const struct table_spec *spec, const struct table_data *last,
		     struct table_data *next);
/* Frees what `data` does not share with `kept`. */
void table_data_free(struct table_data *data, const struct table_data *kept);

enum metric table_data_growth_clock(const struct table_data *data);

#endif
