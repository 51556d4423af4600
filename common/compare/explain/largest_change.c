#include "common/compare/explain/largest_change.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* The weight of a branch is the largest change of any row in it, even if others cancel that. */
static int64_t *weigh_branches(const struct table *table, struct measure measure)
{
	int64_t *weights = xcalloc(table_count(table), sizeof(*weights));

	measure.self = false;
	for (uint32_t row = table_count(table); row-- > 0;) {
		const struct row_key key = table_key(table, row);
		const int64_t change = llabs(table_change(table, row, measure).amount);

		if (change > weights[row])
			weights[row] = change;
		if (!key.aside && key.parent != ROW_NONE && weights[row] > weights[key.parent])
			weights[key.parent] = weights[row];
	}
	return weights;
}

static bool outweighs(const struct table *table, const int64_t *weights, uint32_t row,
		      uint32_t rival)
{
	if (rival == ROW_NONE)
		return true;
	if (table_holds_change(table, row) != table_holds_change(table, rival))
		return table_holds_change(table, row);
	if (weights[row] != weights[rival])
		return weights[row] > weights[rival];
	return label_compare_raw(table_key(table, row).label, table_key(table, rival).label) < 0;
}

uint32_t largest_change_child(const struct table *table, uint32_t row, struct measure measure)
{
	int64_t *weights = weigh_branches(table, measure);
	uint32_t best = ROW_NONE;

	for (uint32_t child = 0; child < table_count(table); child++) {
		const struct row_key key = table_key(table, child);

		if (key.parent == row && !key.aside && weights[child] > 0 &&
		    outweighs(table, weights, child, best))
			best = child;
	}
	measure.self = true;
	if (row != TABLE_TOTAL && best != ROW_NONE && !table_holds_change(table, best) &&
	    (table_holds_change(table, row) ||
	     llabs(table_change(table, row, measure).amount) > weights[best]))
		best = ROW_NONE;
	free(weights);
	return best;
}
