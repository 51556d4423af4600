/* Building rows, for the query. */
#ifndef QUERY_ROWS_PRIVATE_H
#define QUERY_ROWS_PRIVATE_H

#include "common/base/map.h"
#include "common/query/rows.h"

struct row_count {
	uint32_t row; /* or ROW_NONE for the total */
	label_id counter;
	int64_t total, self;
};

struct rows {
	struct row *rows;
	size_t count, capacity;
	struct map indexes; /* by key */
	struct figures total;
	bool matched;

	struct row_count *counts;
	size_t count_count, count_capacity;
	struct map count_indexes; /* by row and counter */
	label_id *counters;
	size_t counter_count;
};

struct rows *rows_new(void);
/* Both make the entry if it is new. The pointer lasts until the next call. */
uint32_t rows_get(struct rows *rows, struct row_key key);
struct row_count *rows_get_count(struct rows *rows, uint32_t row, label_id counter);
/* Adds `more` to `sum`, and frees it. */
void rows_absorb(struct rows *sum, struct rows *more);
/* Once all counts are in. */
void rows_list_counters(struct rows *rows);

/* Turns sums over several runs into means that still add up to the nanosecond. */
void rows_take_mean(struct rows *rows, uint32_t run_count, bool nested);

#endif
