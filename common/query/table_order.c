/* Sorts the rows of a table, on all cores. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/query/table.h"

#define BATCH_ROWS 16384

struct sort_entry {
	int64_t key;
	int64_t size; /* decides between rows that changed alike */
	uint32_t row, parent;
	uint32_t tie; /* in a large table, a hash of the name, as comparing names is slow */
	uint16_t depth;
	uint8_t tier; /* asides last; before that unknown amounts; first the real changes */
};

struct merge_sort {
	const struct table *table;
	const struct sort *sort;
	struct sort_entry *entries, *merged;
	size_t count, run_length; /* the entries are sorted in runs of this length */
	bool flat;		  /* parents do not matter */
};

static struct value sort_value(const struct table *table, uint32_t row, const struct sort *sort)
{
	struct value value = { .known = true };
	double percent;

	if (sort->key == SORT_NAME)
		return value;
	if (sort->key == SORT_A || !table_compares(table))
		return table_value(table, row, SIDE_A, sort->measure);
	if (sort->key == SORT_B)
		return table_value(table, row, SIDE_B, sort->measure);
	if (sort->key == SORT_AMOUNT) {
		value = table_change(table, row, sort->measure);
		value.amount = llabs(value.amount);
		return value;
	}
	if (!table_change_percent(table, row, sort->measure, &percent))
		return (struct value){ 0 };
	/* Non-negative doubles sort in the same order as their bits do. */
	percent = fabs(percent);
	memcpy(&value.amount, &percent, sizeof(value.amount));
	return value;
}

static struct sort_entry make_entry(const struct table *table, uint32_t row,
				    const struct sort *sort)
{
	const struct row_key key = table_key(table, row);
	const struct value value = sort_value(table, row, sort);
	/* Real changes come first, or the noise of a large row would outrank them. */
	const bool by_change = sort->key == SORT_AMOUNT, is_real = table_holds_change(table, row);
	/* Rows that lack the sorted figure are still best shown costliest first. */
	const struct measure size =
		value.known ? sort->measure : (struct measure){ .self = sort->measure.self };

	return (struct sort_entry){
		.key = value.amount,
		.size = sort->key == SORT_NAME
				? 0
				: saturating_add(table_value(table, row, SIDE_A, size).amount,
						 table_value(table, row, SIDE_B, size).amount),
		.row = row,
		.parent = key.parent,
		.tie = table_count(table) > BATCH_ROWS && sort->key != SORT_NAME
			       ? (uint32_t)label_hash(key.label, 0)
			       : 0,
		.depth = (uint16_t)table_depth(table, row),
		.tier = (uint8_t)(4 * key.aside + 2 * !value.known +
				  (by_change && is_real == sort->reverse)),
	};
}

static int compare_entries(const void *first, const void *second, void *context)
{
	const struct sort_entry *left = first, *right = second;
	const struct merge_sort *sorting = context;
	const struct sort *sort = sorting->sort;
	const int sign = sort->reverse ? -1 : 1;

	if (left->parent != right->parent && !sorting->flat)
		return left->parent < right->parent ? -1 : 1;
	if (left->tier != right->tier)
		return left->tier - right->tier;
	if (left->key != right->key)
		return left->key > right->key ? -sign : sign;
	if (left->size != right->size)
		return left->size > right->size ? -sign : sign;
	if (sorting->flat && left->depth != right->depth)
		return left->depth - right->depth;
	if (left->tie != right->tie)
		return left->tie < right->tie ? -1 : 1;

	const label_id labels[] = { table_key(sorting->table, left->row).label,
				    table_key(sorting->table, right->row).label };

	return sort->key == SORT_NAME ? sign * label_compare(labels[0], labels[1])
				      : label_compare_raw(labels[0], labels[1]);
}

static size_t clamped(const struct merge_sort *sorting, size_t index)
{
	return index < sorting->count ? index : sorting->count;
}

static void sort_job(void *context, unsigned worker, size_t batch)
{
	struct merge_sort *sorting = context;
	const size_t first = batch * BATCH_ROWS, end = clamped(sorting, first + BATCH_ROWS);

	(void)worker;
	for (size_t row = first; row < end; row++)
		sorting->entries[row] = make_entry(sorting->table, (uint32_t)row, sorting->sort);
	qsort_r(sorting->entries + first, end - first, sizeof(*sorting->entries), compare_entries,
		sorting);
}

static void merge_job(void *context, unsigned worker, size_t pair)
{
	struct merge_sort *sorting = context;
	const struct sort_entry *entries = sorting->entries;
	const size_t first = 2 * pair * sorting->run_length;
	const size_t middle = clamped(sorting, first + sorting->run_length);
	const size_t end = clamped(sorting, middle + sorting->run_length);

	(void)worker;
	for (size_t to = first, left = first, right = middle; to < end; to++) {
		const bool takes_left =
			right == end ||
			(left < middle &&
			 compare_entries(&entries[left], &entries[right], sorting) <= 0);

		sorting->merged[to] = entries[takes_left ? left++ : right++];
	}
}

/* A merge sort on all cores. NULL if cancelled. */
static struct sort_entry *sorted_entries(const struct table *table, const struct sort *sort,
					 bool flat, const struct progress *progress)
{
	const size_t count = table_count(table);
	struct merge_sort sorting = {
		.table = table,
		.sort = sort,
		.entries = xcalloc(count, sizeof(struct sort_entry)),
		.merged = xcalloc(count, sizeof(struct sort_entry)),
		.count = count,
		.run_length = BATCH_ROWS,
		.flat = flat,
	};
	size_t runs = (count + BATCH_ROWS - 1) / BATCH_ROWS;
	bool going = parallel_for(runs, sort_job, &sorting, progress);

	for (; going && runs > 1; sorting.run_length *= 2) {
		struct sort_entry *spare = sorting.entries;

		runs = (runs + 1) / 2;
		going = parallel_for(runs, merge_job, &sorting, progress);
		sorting.entries = sorting.merged;
		sorting.merged = spare;
	}
	free(sorting.merged);
	if (going)
		return sorting.entries;
	free(sorting.entries);
	return NULL;
}

/*
 * The entries are grouped by parent, in the order of the parents' numbers and with the top rows
 * last. Since parents have lower numbers than their children, each row's place can be worked out
 * from its parent's and the sizes of the branches before it.
 */
static uint32_t *depth_first(const struct table *table, const struct sort_entry *entries)
{
	const uint32_t count = table_count(table);
	uint32_t *order = xcalloc(count, sizeof(*order));

	if (count == 0 || entries[0].parent == ROW_NONE) { /* no row has a parent */
		for (uint32_t i = 0; i < count; i++)
			order[i] = entries[i].row;
		return order;
	}

	uint32_t *branch_sizes = xcalloc(count, sizeof(*branch_sizes));
	uint32_t *next_places = xcalloc(count, sizeof(*next_places));
	uint32_t first_top = count, next_top_place = 0;

	for (uint32_t row = count; row-- > 0;) {
		const uint32_t parent = table_key(table, row).parent;

		branch_sizes[row]++;
		if (parent != ROW_NONE)
			branch_sizes[parent] += branch_sizes[row];
		else
			first_top--;
	}
	for (uint32_t i = 0; i < count; i++) {
		const struct sort_entry *entry = &entries[((size_t)first_top + i) % count];
		uint32_t *place =
			entry->parent != ROW_NONE ? &next_places[entry->parent] : &next_top_place;

		order[*place] = entry->row;
		next_places[entry->row] = *place + 1;
		*place += branch_sizes[entry->row];
	}
	free(branch_sizes);
	free(next_places);
	return order;
}

uint32_t *table_order(const struct table *table, const struct sort *sort,
		      const struct progress *progress)
{
	struct sort_entry *entries = sorted_entries(table, sort, false, progress);
	uint32_t *order = entries != NULL ? depth_first(table, entries) : NULL;

	free(entries);
	return order;
}

uint32_t *table_ranking(const struct table *table, const struct sort *sort)
{
	struct sort_entry *entries = sorted_entries(table, sort, true, NULL);
	uint32_t *ranking = xcalloc(table_count(table), sizeof(*ranking));

	for (uint32_t i = 0; entries != NULL && i < table_count(table); i++)
		ranking[i] = entries[i].row;
	free(entries);
	return ranking;
}
