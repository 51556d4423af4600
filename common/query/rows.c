#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/query/rows_private.h"

#define LOOK_AHEAD 16

struct rows *rows_new(void)
{
	return xcalloc(1, sizeof(struct rows));
}

void rows_free(struct rows *rows)
{
	if (rows == NULL)
		return;
	map_free(&rows->indexes);
	map_free(&rows->count_indexes);
	free(rows->rows);
	free(rows->counts);
	free(rows->counters);
	free(rows);
}

static uint64_t key_bits(struct row_key key)
{
	return (uint64_t)key.parent << 32 | (uint64_t)key.label << 1 | key.aside;
}

static uint64_t count_bits(uint32_t row, count_id id)
{
	return (uint64_t)row << 32 | id;
}

uint32_t rows_get(struct rows *rows, struct row_key key)
{
	const uint32_t index = map_get_or_put(&rows->indexes, key_bits(key), (uint32_t)rows->count);

	if (index == rows->count) {
		RESERVE(rows->rows, rows->capacity, rows->count + 1);
		rows->rows[rows->count++] = (struct row){ .key = key };
	}
	return index;
}

struct row_count *rows_get_count(struct rows *rows, uint32_t row, count_id id)
{
	const uint32_t index = map_get_or_put(&rows->count_indexes, count_bits(row, id),
					      (uint32_t)rows->count_count);

	if (index == rows->count_count) {
		const int64_t start = metric_adds_up(count_id_metric(id)) ? 0 : METRIC_NO_AMOUNT;

		RESERVE(rows->counts, rows->count_capacity, rows->count_count + 1);
		rows->counts[rows->count_count++] = (struct row_count){ row, id, start, start };
	}
	return &rows->counts[index];
}

void rows_absorb(struct rows *sum, struct rows *more)
{
	uint32_t *moved_to = xcalloc(more->count, sizeof(*moved_to));

	map_free(&more->indexes); /* first, to make room */
	map_free(&more->count_indexes);
	for (size_t i = 0; i < more->count; i++) {
		const struct row *row = &more->rows[i];
		struct row_key key = row->key;

		if (i + LOOK_AHEAD < more->count)
			map_prefetch(&sum->indexes, key_bits(row[LOOK_AHEAD].key));
		if (key.parent != ROW_NONE)
			key.parent = moved_to[key.parent];
		moved_to[i] = rows_get(sum, key);
		figures_add(&sum->rows[moved_to[i]].total, &row->total);
		figures_add(&sum->rows[moved_to[i]].self, &row->self);
	}
	for (size_t i = 0; i < more->count_count; i++) {
		const struct row_count *from = &more->counts[i];
		struct row_count *to = rows_get_count(
			sum, from->row != ROW_NONE ? moved_to[from->row] : ROW_NONE, from->id);
		const enum metric_rule rule = metric_table[count_id_metric(from->id)].rule;

		to->total = metric_combine(rule, to->total, from->total);
		to->self = metric_combine(rule, to->self, from->self);
	}
	figures_add(&sum->total, &more->total);
	sum->matched |= more->matched;
	free(moved_to);
	rows_free(more);
}

static int compare_counters(const void *left, const void *right)
{
	return label_compare_raw(*(const label_id *)left, *(const label_id *)right);
}

void rows_list_counters(struct rows *rows)
{
	struct map seen = { 0 };
	size_t capacity = 0;

	for (size_t i = 0; i < rows->count_count; i++) {
		const count_id id = rows->counts[i].id;

		if (count_id_metric(id) != METRIC_COUNTER) {
			rows->has_reserved[count_id_metric(id)] |= rows->counts[i].row != ROW_NONE;
		} else if (map_get_or_put(&seen, id, (uint32_t)rows->counter_count) ==
			   rows->counter_count) {
			RESERVE(rows->counters, capacity, rows->counter_count + 1);
			rows->counters[rows->counter_count++] = id;
		}
	}
	if (rows->counters != NULL)
		qsort(rows->counters, rows->counter_count, sizeof(*rows->counters),
		      compare_counters);
	map_free(&seen);
}

uint32_t rows_count(const struct rows *rows)
{
	return (uint32_t)rows->count;
}

const struct row *rows_at(const struct rows *rows, uint32_t index)
{
	return &rows->rows[index];
}

uint32_t rows_find(const struct rows *rows, struct row_key key)
{
	_Static_assert(MAP_MISSING == ROW_NONE, "a missing key means no row");
	return map_get(&rows->indexes, key_bits(key));
}

const struct figures *rows_total(const struct rows *rows)
{
	return &rows->total;
}

bool rows_matched(const struct rows *rows)
{
	return rows->matched;
}

size_t rows_counter_count(const struct rows *rows)
{
	return rows->counter_count;
}

label_id rows_counter(const struct rows *rows, size_t index)
{
	return rows->counters[index];
}

static bool find_amount(const struct rows *rows, uint32_t row, count_id id, bool self,
			int64_t *value)
{
	const uint32_t index = map_get(&rows->count_indexes, count_bits(row, id));

	if (index == MAP_MISSING)
		return false;

	const struct row_count *count = &rows->counts[index];
	const int64_t amount = self && row != ROW_NONE ? count->self : count->total;

	if (amount != METRIC_NO_AMOUNT)
		*value = amount;
	return amount != METRIC_NO_AMOUNT;
}

bool rows_counter_value(const struct rows *rows, uint32_t row, label_id counter, bool self,
			int64_t *value)
{
	return find_amount(rows, row, counter, self, value);
}

bool rows_reserved_value(const struct rows *rows, uint32_t row, enum metric metric, bool self,
			 int64_t *value)
{
	return find_amount(rows, row, count_id_of_metric(metric), self, value);
}

bool rows_have_reserved(const struct rows *rows, enum metric metric)
{
	return rows->has_reserved[metric];
}
