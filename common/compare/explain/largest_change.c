#include "common/compare/explain/largest_change.h"

#include <stdlib.h>

#include "common/compare/explain/causes.h"

static bool is_real(const struct table *table, uint32_t row)
{
	const enum verdict verdict = table_judgement(table, row)->verdict;

	return verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
}

/* What a branch has to show: its net change, or the larger of the changes that cancel in it. */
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
	if (is_real(table, row) != is_real(table, rival))
		return is_real(table, row);
	if (weights[row] != weights[rival])
		return weights[row] > weights[rival];
	return label_compare_raw(table_key(table, row).label, table_key(table, rival).label) < 0;
}

/* For each row, and last for the top, the child that the trail goes on to. The caller frees it. */
static uint32_t *next_rows(const struct table *table, struct measure measure)
{
	const uint32_t count = table_count(table);
	uint32_t *next = xcalloc((size_t)count + 1, sizeof(*next));
	int64_t *weights = weigh_branches(table, measure);

	for (uint32_t row = 0; row <= count; row++)
		next[row] = ROW_NONE;
	for (uint32_t row = 0; row < count; row++) {
		const struct row_key key = table_key(table, row);
		uint32_t *best = &next[key.parent == ROW_NONE ? count : key.parent];

		if (!key.aside && weights[row] > 0 && outweighs(table, weights, row, *best))
			*best = row;
	}
	measure.self = true;
	for (uint32_t row = 0; row < count; row++)
		if (next[row] != ROW_NONE && !is_real(table, next[row]) &&
		    (is_real(table, row) ||
		     llabs(table_change(table, row, measure).amount) > weights[next[row]]))
			next[row] = ROW_NONE;
	free(weights);
	return next;
}

uint32_t largest_change_child(const struct table *table, uint32_t row, struct measure measure)
{
	uint32_t *next = next_rows(table, measure);
	const uint32_t child = next[row == TABLE_TOTAL ? table_count(table) : row];

	free(next);
	return child;
}

static void follow_timers(struct trail *trail, const struct table *tree, struct measure measure)
{
	uint32_t *next = next_rows(tree, measure);
	size_t capacity = 0;

	for (uint32_t row = next[table_count(tree)]; row != ROW_NONE; row = next[row]) {
		RESERVE(trail->path, capacity, trail->path_length + 1);
		trail->path[trail->path_length++] = table_key(tree, row).label;
		trail->change = table_change(tree, row, measure).amount;
	}
	free(next);
}

struct trail *trail_follow(struct comparison *comparison, const struct scope *scope,
			   struct measure measure, const struct progress *progress)
{
	struct search search = { .comparison = comparison,
				 .measure = measure,
				 .progress = progress };

	if (scope)
		search.scope = *scope;

	const struct query query = { .by = LABEL_TIMER, .nested = true, .scope = search.scope };

	search.measure.self = false;

	struct table *tree = comparison_query(comparison, &query, search.measure, progress);

	if (!tree)
		return NULL;

	struct trail *trail = xcalloc(1, sizeof(*trail));

	if (!table_change(tree, TABLE_TOTAL, search.measure).known)
		search.measure = measure_shared_clock(tree, search.measure);
	follow_timers(trail, tree, search.measure);
	table_free(tree);
	if (trail->path_length == 0)
		return trail;
	if (trail->path_length > search.scope.path_length) {
		search.scope.path = trail->path;
		search.scope.path_length = trail->path_length;
	}
	search.direction = trail->change < 0 ? -1 : 1;
	trail->subject = causes_find(&search, CAUSE_SUBJECT).first;
	if (trail->subject.label == LABEL_NONE || causes_narrow(&search, trail->subject.label))
		trail->unit = causes_find(&search, CAUSE_UNIT).first;
	if (!search.cancelled)
		return trail;
	trail_free(trail);
	return NULL;
}

void trail_free(struct trail *trail)
{
	if (trail)
		free(trail->path);
	free(trail);
}
