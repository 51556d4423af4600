/*
 * The mean of several runs.
 *
 * Rounding each row's mean by itself would leave the rows a few nanoseconds off their total. So
 * the remainders are carried from row to row, in an order that depends on the names alone.
 */
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/query/rows_private.h"

#define ADDITIVE_COUNT 5

struct ranked_row {
	uint64_t rank;
	uint32_t row;
};

struct carries {
	int64_t of[ADDITIVE_COUNT];
};

static int64_t *additive(struct figures *figures, size_t which)
{
	int64_t *const fields[ADDITIVE_COUNT] = { &figures->elapsed, &figures->cpu, &figures->user,
						  &figures->system, &figures->memory };

	return fields[which];
}

/* Memory that a report gives as a peak stays the highest of all runs. */
static size_t additive_count(const struct figures *figures)
{
	return figures->known & MEMORY_IS_PEAK ? ADDITIVE_COUNT - 1 : ADDITIVE_COUNT;
}

static int64_t divide_carrying(int64_t sum, int64_t runs, int64_t *carry)
{
	int64_t mean = sum / runs;

	*carry += sum % runs;
	if (*carry >= runs) {
		*carry -= runs;
		mean++;
	} else if (*carry < 0) {
		*carry += runs;
		mean--;
	}
	return mean;
}

static int64_t divide(int64_t sum, int64_t runs)
{
	int64_t carry = runs / 2;

	return divide_carrying(sum, runs, &carry);
}

static struct carries fresh_carries(int64_t runs)
{
	struct carries carries;

	for (size_t i = 0; i < ADDITIVE_COUNT; i++)
		carries.of[i] = runs / 2;
	return carries;
}

static void divide_row(struct row *row, int64_t runs, struct carries *carries)
{
	for (size_t i = 0; i < additive_count(&row->total); i++) {
		int64_t *self = additive(&row->self, i), *total = additive(&row->total, i);
		const int64_t inside = divide(saturating_subtract(*total, *self), runs);

		*self = divide_carrying(*self, runs, &carries->of[i]);
		*total = saturating_add(*self, inside);
	}
	row->total.calls = row->self.calls = divide(row->total.calls, runs);
}

static int compare_ranks(const void *left, const void *right)
{
	const uint64_t first = ((const struct ranked_row *)left)->rank,
		       second = ((const struct ranked_row *)right)->rank;

	return (first > second) - (first < second);
}

static struct ranked_row *rank_rows(const struct rows *rows)
{
	struct ranked_row *order = xcalloc(rows->count, sizeof(*order));

	for (uint32_t i = 0; i < rows->count; i++) {
		const struct row_key key = rows->rows[i].key;
		const uint64_t above = key.parent != ROW_NONE ? order[key.parent].rank : 0;
		const label_id owner = label_is_subject(key.label) ? label_local_file(key.label)
								   : label_group(key.label);

		order[i] =
			(struct ranked_row){ label_hash(key.label, label_hash(owner, above)), i };
	}
	qsort(order, rows->count, sizeof(*order), compare_ranks);
	return order;
}

static void total_from_children(struct rows *rows)
{
	for (size_t i = 0; i < rows->count; i++) {
		struct row *row = &rows->rows[i];

		for (size_t which = 0; !row->key.aside && which < additive_count(&row->total);
		     which++)
			*additive(&row->total, which) = *additive(&row->self, which);
	}
	for (size_t i = rows->count; i-- > 0;) {
		struct row *row = &rows->rows[i];

		if (row->key.aside || row->key.parent == ROW_NONE)
			continue;

		struct figures *parent = &rows->rows[row->key.parent].total;

		for (size_t which = 0;
		     which < additive_count(parent) && which < additive_count(&row->total); which++)
			*additive(parent, which) = saturating_add(*additive(parent, which),
								  *additive(&row->total, which));
	}
}

void rows_mean_of_sums(struct rows *rows, uint32_t run_count, bool nested)
{
	const int64_t runs = run_count;
	struct ranked_row *order = rank_rows(rows);
	struct carries carries = fresh_carries(runs);

	for (size_t i = 0; i < rows->count; i++) {
		struct row *row = &rows->rows[order[i].row];
		struct carries own = fresh_carries(runs);

		divide_row(row, runs, row->key.aside ? &own : &carries);
	}
	free(order);
	if (nested)
		total_from_children(rows);
	for (size_t i = 0; i < additive_count(&rows->total); i++)
		*additive(&rows->total, i) = divide(*additive(&rows->total, i), runs);
	for (size_t i = 0; i < rows->count_count; i++) {
		if (!metric_adds_up(count_id_metric(rows->counts[i].id)))
			continue;
		rows->counts[i].total = divide(rows->counts[i].total, runs);
		rows->counts[i].self = divide(rows->counts[i].self, runs);
	}
}

/* How many runs gave an amount to a count. */
struct run_counts {
	uint32_t total, self;
};

void rows_mean_of_extremes(struct rows *rows)
{
	const size_t first_mean = rows->count_count;
	struct run_counts *runs = NULL; /* by index of a count, from first_mean on */

	for (size_t i = 0; i < first_mean; i++) {
		const struct row_count one = rows->counts[i];
		const enum metric metric = count_id_metric(one.id);

		if (metric_adds_up(metric))
			continue;
		if (runs == NULL)
			runs = xcalloc(first_mean, sizeof(*runs));

		struct row_count *sum = rows_get_count(rows, one.row, count_id_of_metric(metric));
		struct run_counts *seen = &runs[sum - &rows->counts[first_mean]];

		sum->total = metric_combine(METRIC_SUM, sum->total, one.total);
		sum->self = metric_combine(METRIC_SUM, sum->self, one.self);
		seen->total += one.total != METRIC_NO_AMOUNT;
		seen->self += one.self != METRIC_NO_AMOUNT;
	}
	for (size_t i = 0; runs != NULL && first_mean + i < rows->count_count; i++) {
		struct row_count *mean = &rows->counts[first_mean + i];

		if (runs[i].total > 0)
			mean->total = divide(mean->total, runs[i].total);
		if (runs[i].self > 0)
			mean->self = divide(mean->self, runs[i].self);
	}
	free(runs);
}
