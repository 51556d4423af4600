#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/model/table.h"

#define DEMANGLE_BATCH 1024

struct entry {
	int64_t key;
	int64_t size; /* decides between rows that changed alike */
	uint32_t row, parent;
	label_id label;
	uint16_t depth;
	uint8_t tier; /* ordinary before aside; then known before unknown; then real changes first
		       */
};

struct sorting {
	const struct table *table;
	const struct sort *sort;
	struct entry *entries;
	bool flat; /* parents do not matter */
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
	/* Doubles without a sign are in the order of their bits. */
	percent = fabs(percent);
	memcpy(&value.amount, &percent, sizeof(value.amount));
	return value;
}

static struct entry make_entry(const struct table *table, uint32_t row, const struct sort *sort)
{
	const struct row_key key = table_key(table, row);
	const struct value value = sort_value(table, row, sort);
	const enum verdict verdict = table_judgement(table, row)->verdict;
	/* Else the noise of a large row would outrank a real change in a small one. */
	const bool by_change = sort->key == SORT_AMOUNT,
		   is_real = verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
	/* Rows that lack the sorted figure are still best shown costliest first. */
	const struct measure size =
		value.known ? sort->measure : (struct measure){ .self = sort->measure.self };

	return (struct entry){
		.key = value.amount,
		.size = sort->key == SORT_NAME
				? 0
				: saturating_add(table_value(table, row, SIDE_A, size).amount,
						 table_value(table, row, SIDE_B, size).amount),
		.row = row,
		.parent = key.parent,
		.label = key.label,
		.depth = (uint16_t)table_depth(table, row),
		.tier = (uint8_t)(4 * key.aside + 2 * !value.known +
				  (by_change && is_real == sort->reverse)),
	};
}

static int compare_entries(const void *first, const void *second, void *context)
{
	const struct entry *left = first, *right = second;
	const struct sorting *sorting = context;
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
	if (sort->key == SORT_NAME)
		return sign * label_compare(left->label, right->label);
	return label_compare_raw(left->label, right->label);
}

static void demangle_job(void *context, unsigned worker, size_t batch)
{
	const struct table *table = ((const struct sorting *)context)->table;

	(void)worker;
	for (size_t row = batch * DEMANGLE_BATCH;
	     row < table_count(table) && row / DEMANGLE_BATCH == batch; row++)
		label_display(table_key(table, (uint32_t)row).label);
}

static void sort_job(void *context, unsigned worker, size_t index)
{
	struct sorting *sorting = context;
	const uint32_t count = table_count(sorting->table);

	(void)worker, (void)index;
	for (uint32_t row = 0; row < count; row++)
		sorting->entries[row] = make_entry(sorting->table, row, sorting->sort);
	qsort_r(sorting->entries, count, sizeof(*sorting->entries), compare_entries, sorting);
}

/*
 * The entries are grouped by parent, in the order of the parents' numbers and with the top rows
 * last. Since parents have lower numbers than their children, each row's place can be worked out
 * from its parent's and the sizes of the branches before it.
 */
static uint32_t *depth_first(const struct table *table, const struct entry *entries)
{
	const uint32_t count = table_count(table);
	uint32_t *order = xcalloc(count, sizeof(*order));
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
		const struct entry *entry = &entries[((size_t)first_top + i) % count];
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
	const uint32_t count = table_count(table);
	struct sorting sorting = { table, sort, xcalloc(count, sizeof(struct entry)), false };
	const size_t batches = sort->key == SORT_NAME ? count / DEMANGLE_BATCH + 1 : 0;
	uint32_t *order = NULL;

	if (parallel_for(batches, demangle_job, &sorting, progress) &&
	    parallel_for(1, sort_job, &sorting, progress))
		order = depth_first(table, sorting.entries);
	free(sorting.entries);
	return order;
}

uint32_t *table_ranking(const struct table *table, const struct sort *sort)
{
	const uint32_t count = table_count(table);
	struct sorting sorting = { table, sort, xcalloc(count, sizeof(struct entry)), true };
	uint32_t *ranking = xcalloc(count, sizeof(*ranking));

	sort_job(&sorting, 0, 0);
	for (uint32_t i = 0; i < count; i++)
		ranking[i] = sorting.entries[i].row;
	free(sorting.entries);
	return ranking;
}
