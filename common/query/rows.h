/* The answer to a query, in no particular order except that parents come before children. */
#ifndef QUERY_ROWS_H
#define QUERY_ROWS_H

#include "common/tree/metric.h"

#define ROW_NONE UINT32_MAX

struct rows;

/* Identifies a row. The same key finds the row in the answer from another trace. */
struct row_key {
	label_id label;
	uint32_t parent; /* ROW_NONE at the top, and in every row of a query that is not nested */
	bool aside;	 /* its time overlaps other rows, and is in no total of theirs */
};

struct row {
	struct row_key key;
	struct figures total, self; /* the calls are the same in both */
};

void rows_free(struct rows *rows);

uint32_t rows_count(const struct rows *rows);
const struct row *rows_at(const struct rows *rows, uint32_t index);
/* ROW_NONE if there is no such row. */
uint32_t rows_find(const struct rows *rows, struct row_key key);

/* All that the scope kept. The self figures of the rows, asides apart, add up to it. */
const struct figures *rows_total(const struct rows *rows);
/* Did the scope keep any path at all? */
bool rows_matched(const struct rows *rows);

/* The counters that any row has, in the order of their names. None has a reserved name. */
size_t rows_counter_count(const struct rows *rows);
label_id rows_counter(const struct rows *rows, size_t index);
/* False if the row never had this counter. ROW_NONE asks for the total. */
bool rows_counter_value(const struct rows *rows, uint32_t row, label_id counter, bool self,
			int64_t *value);

/* The same for a metric that is stored under a reserved name. */
bool rows_reserved_value(const struct rows *rows, uint32_t row, enum metric metric, bool self,
			 int64_t *value);
/* Does any row have it? The total does not count. */
bool rows_have_reserved(const struct rows *rows, enum metric metric);

#endif
