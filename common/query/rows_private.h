/* How a query builds its rows. For this folder only. */
#ifndef QUERY_ROWS_PRIVATE_H
#define QUERY_ROWS_PRIVATE_H

#include "common/base/map.h"
#include "common/query/rows.h"

/*
 * Tells the counts of a row apart. It is the label of an ordinary counter. For a metric with a
 * reserved name it is COUNT_ID_RESERVED, which no label has, with the metric in the lowest byte.
 * A maximum or minimum is first found for each run, under an id that also holds the run.
 */
typedef uint32_t count_id;

#define COUNT_ID_RESERVED (PT_MAX_ID + 1)
#define COUNT_ID_RUN_SHIFT 8

static inline count_id count_id_of_metric(enum metric metric)
{
	return COUNT_ID_RESERVED | metric;
}

static inline count_id count_id_in_run(enum metric metric, uint32_t run)
{
	return count_id_of_metric(metric) | (run + 1) << COUNT_ID_RUN_SHIFT;
}

static inline enum metric count_id_metric(count_id id)
{
	return id & COUNT_ID_RESERVED ? (enum metric)(uint8_t)id : METRIC_COUNTER;
}

struct row_count {
	uint32_t row; /* or ROW_NONE for the total */
	count_id id;
	int64_t total, self; /* a sum starts at 0; a maximum or minimum at METRIC_NO_AMOUNT */
};

struct rows {
	struct row *rows;
	size_t count, capacity;
	struct map indexes; /* by key */
	struct figures total;
	bool matched;

	struct row_count *counts;
	size_t count_count, count_capacity;
	struct map count_indexes; /* by row and id */
	label_id *counters;
	size_t counter_count;
	bool has_reserved[METRIC_COUNTER]; /* by metric: some row has it */
};

struct rows *rows_new(void);
/* Both make the entry if it is new. The pointer lasts until the next call. */
uint32_t rows_get(struct rows *rows, struct row_key key);
struct row_count *rows_get_count(struct rows *rows, uint32_t row, count_id id);
/* Adds `more` to `sum`, and frees it. */
void rows_absorb(struct rows *sum, struct rows *more);
/* Call it once all counts are in. */
void rows_list_counters(struct rows *rows);

/* Takes over the tree, and returns one in which no row lies inside another of its label. */
struct rows *rows_fold_recursion(struct rows *tree);

/* Turns each run's maxima and minima into their mean over the runs that have them. */
void rows_mean_of_extremes(struct rows *rows);
/* Turns sums over several runs into means that still add up to the nanosecond. */
void rows_mean_of_sums(struct rows *rows, uint32_t run_count, bool nested);

#endif
