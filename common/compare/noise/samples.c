#include "common/compare/noise/samples.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"

#define COARSEST_CLOCK_NS 1e7

struct samples samples_new(const struct table *table, enum metric metric, const uint32_t runs[2])
{
	const size_t rows = (size_t)table_count(table) + 1;
	const uint32_t all_runs = runs[SIDE_A] + runs[SIDE_B];

	return (struct samples){
		.table = table,
		.metric = metric,
		.rows = table_count(table),
		.runs = { runs[SIDE_A], runs[SIDE_B] },
		.all_runs = all_runs,
		.times = { xcalloc(rows * all_runs, sizeof(double)),
			   xcalloc(rows * all_runs, sizeof(double)) },
		.unknown = xcalloc(rows, sizeof(bool)),
	};
}

void samples_free(struct samples *samples)
{
	free(samples->times[false]);
	free(samples->times[true]);
	free(samples->unknown);
}

static void put(struct samples *samples, uint32_t row, uint32_t run, const struct row *figures)
{
	const struct value total = figures_value(&figures->total, samples->metric);
	const struct value self = figures_value(&figures->self, samples->metric);
	const size_t place = (size_t)row * samples->all_runs + run;

	/* Rounded rows of a report can leave their parent less than nothing. */
	samples->times[false][place] = fmax(0, (double)total.amount);
	samples->times[true][place] = fmax(0, (double)self.amount);
	samples->unknown[row] |= !total.known;
}

void samples_add_run(struct samples *samples, uint32_t run, const struct rows *rows)
{
	uint32_t *in_table = xcalloc(rows_count(rows), sizeof(*in_table));

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		struct row_key key = rows_at(rows, i)->key;
		const bool orphan = key.parent != ROW_NONE && in_table[key.parent] == ROW_NONE;

		if (key.parent != ROW_NONE)
			key.parent = in_table[key.parent];
		in_table[i] = orphan ? ROW_NONE : table_find(samples->table, key);
		if (in_table[i] != ROW_NONE)
			put(samples, in_table[i], run, rows_at(rows, i));
	}
	if (rows_matched(rows))
		put(samples, samples->rows, run,
		    &(struct row){ .total = *rows_total(rows), .self = *rows_total(rows) });
	free(in_table);
}

const double *samples_of(const struct samples *samples, uint32_t row, bool self)
{
	return samples->times[self] + (size_t)row * samples->all_runs;
}

double samples_mean(const struct samples *samples, const double *times, enum side side)
{
	const double *own = side == SIDE_A ? times : times + samples->runs[SIDE_A];
	double sum = 0;

	for (uint32_t run = 0; run < samples->runs[side]; run++)
		sum += own[run];
	return sum / samples->runs[side];
}

double samples_slowest(const struct samples *samples, const double *times, enum side side)
{
	const double *own = side == SIDE_A ? times : times + samples->runs[SIDE_A];
	double slowest = 0;

	for (uint32_t run = 0; run < samples->runs[side]; run++)
		slowest = fmax(slowest, own[run]);
	return slowest;
}

double samples_size(const struct samples *samples, uint32_t row, bool self)
{
	const double *times = samples_of(samples, row, self);

	return fmax(samples_mean(samples, times, SIDE_A), samples_mean(samples, times, SIDE_B));
}

static double common_divisor(double left, double right)
{
	while (right > 0) {
		const double rest = fmod(left, right);

		left = right;
		right = rest;
	}
	return left;
}

double samples_resolution(const struct samples *samples)
{
	double step = 0;

	for (uint32_t row = 0; row < samples->rows && step != 1; row++) {
		const double *times = samples_of(samples, row, false);

		for (uint32_t run = 1; run < samples->all_runs; run++)
			if (run != samples->runs[SIDE_A])
				step = common_divisor(fabs(times[run] - times[run - 1]), step);
	}
	return fmin(step, COARSEST_CLOCK_NS);
}
