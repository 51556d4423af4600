/* The figures of a joined table's rows in each single run, in one clock. */
#ifndef NOISE_SAMPLES_H
#define NOISE_SAMPLES_H

#include "common/query/table.h"

/* A run's number counts A's runs first, then B's. The total is the row after the table's last. */
struct samples {
	const struct table *table;
	enum metric metric;
	uint32_t rows; /* of the table */
	uint32_t runs[2], all_runs;
	double *times[2]; /* total, then self: all_runs nanosecond figures for each row */
	bool *unknown;	  /* for each row: some run has it, but not in this clock */
};

/* A row that a run lacks stays at 0. */
struct samples samples_new(const struct table *table, enum metric metric, const uint32_t runs[2]);
void samples_free(struct samples *samples);
/* `rows` answers the table's query for one run. */
void samples_add_run(struct samples *samples, uint32_t run, const struct rows *rows);

const double *samples_of(const struct samples *samples, uint32_t row, bool self);
double samples_mean(const struct samples *samples, const double *times, enum side side);
double samples_slowest(const struct samples *samples, const double *times, enum side side);
/* The larger of the two sides' means. */
double samples_size(const struct samples *samples, uint32_t row, bool self);
/* The step of a clock that was rounded, as in a report of hundredths of a second. May be 0. */
double samples_resolution(const struct samples *samples);

#endif
