/* Folds the recursion of a tree: a row inside a row of the same label joins that one. */
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/query/rows_private.h"

static uint32_t enclosing_namesake(const struct rows *rows, struct row_key key)
{
	uint32_t row = key.aside ? ROW_NONE : key.parent;

	while (row != ROW_NONE && rows->rows[row].key.label != key.label)
		row = rows->rows[row].key.parent;
	return row;
}

static bool has_recursion(const struct rows *tree)
{
	for (size_t i = 0; i < tree->count; i++)
		if (enclosing_namesake(tree, tree->rows[i].key) != ROW_NONE)
			return true;
	return false;
}

static void add_up_totals(struct rows *tree)
{
	for (size_t i = tree->count; i-- > 0;) {
		const struct row *row = &tree->rows[i];

		if (!row->key.aside && row->key.parent != ROW_NONE)
			figures_add_cost(&tree->rows[row->key.parent].total, &row->total);
	}
}

static void move_count(struct rows *tree, uint32_t row, const struct row_count *from)
{
	const enum metric_rule rule = metric_table[count_id_metric(from->id)].rule;
	struct row_count *to = rows_get_count(tree, row, from->id);

	to->self = metric_combine(rule, to->self, from->self);
	if (row == ROW_NONE || tree->rows[row].key.aside) {
		to->total = metric_combine(rule, to->total, from->total);
		return;
	}
	for (; row != ROW_NONE; row = tree->rows[row].key.parent) {
		to = rows_get_count(tree, row, from->id);
		to->total = metric_combine(rule, to->total, from->self);
	}
}

/* Only self figures move, and the totals are made anew. Asides need not add up, so they stay. */
struct rows *rows_fold_recursion(struct rows *tree)
{
	if (!has_recursion(tree))
		return tree;

	struct rows *folded = rows_new();
	uint32_t *moved_to = xcalloc(tree->count, sizeof(*moved_to));

	for (size_t i = 0; i < tree->count; i++) {
		const struct row *row = &tree->rows[i];
		struct row_key key = row->key;

		if (key.parent != ROW_NONE)
			key.parent = moved_to[key.parent];
		if ((moved_to[i] = enclosing_namesake(folded, key)) == ROW_NONE)
			moved_to[i] = rows_get(folded, key);
		figures_add(&folded->rows[moved_to[i]].self, &row->self);
		figures_add(&folded->rows[moved_to[i]].total, key.aside ? &row->total : &row->self);
	}
	add_up_totals(folded);
	for (size_t i = 0; i < tree->count_count; i++) {
		const struct row_count *count = &tree->counts[i];

		move_count(folded, count->row != ROW_NONE ? moved_to[count->row] : ROW_NONE, count);
	}
	folded->total = tree->total;
	folded->matched = tree->matched;
	rows_list_counters(folded);
	rows_free(tree);
	free(moved_to);
	return folded;
}
