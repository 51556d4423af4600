#include "common/compare/noise/drift_groups.h"

#include <stdlib.h>

#include "common/base/alloc.h"

static double both_sides(const struct table *tree, uint32_t row, struct measure measure)
{
	return (double)table_value(tree, row, SIDE_A, measure).amount +
	       (double)table_value(tree, row, SIDE_B, measure).amount;
}

static uint32_t *drift_groups_of_tree(const struct table *tree, enum metric metric)
{
	const struct measure total = { .metric = metric };
	const double half = both_sides(tree, TABLE_TOTAL, total) / 2;
	uint32_t *drift_groups = xcalloc(table_count(tree), sizeof(*drift_groups));

	for (uint32_t row = 0; row < table_count(tree); row++) {
		const uint32_t parent = table_key(tree, row).parent;

		if (parent != ROW_NONE && drift_groups[parent] != DRIFT_GROUP_NONE)
			drift_groups[row] = drift_groups[parent];
		else if (both_sides(tree, row, total) <= half)
			drift_groups[row] = row + 1;
	}
	return drift_groups;
}

uint32_t *drift_groups_of(const struct table *table, const struct table *tree, enum metric metric)
{
	uint32_t *in_tree = drift_groups_of_tree(tree, metric);

	if (table == tree)
		return in_tree;

	uint32_t *drift_groups = xcalloc(table_count(table), sizeof(*drift_groups));
	double *costliest = xcalloc(table_count(table), sizeof(*costliest));

	for (uint32_t row = 0; row < table_count(tree); row++) {
		struct row_key key = table_key(tree, row);

		key.parent = ROW_NONE;

		const uint32_t flat = table_find(table, key);
		const double cost =
			both_sides(tree, row, (struct measure){ .metric = metric, .self = true });

		if (flat != ROW_NONE && cost > costliest[flat]) {
			costliest[flat] = cost;
			drift_groups[flat] = in_tree[row];
		}
	}
	free(costliest);
	free(in_tree);
	return drift_groups;
}
