/* Splits a row's change into parts: more calls or slower calls, and what grew or shrank in it. */
#ifndef COMPARE_BREAKDOWN_H
#define COMPARE_BREAKDOWN_H

#include "common/query/table.h"

/* The two parts add up to the row's change, and swapping the sides negates both. */
struct call_split {
	int64_t from_calls; /* it ran more often, or less */
	int64_t from_cost;  /* it was slower each time, or faster */
};

/* False if the change or the calls are unknown, or if the measure is the calls or a peak. */
bool breakdown_by_calls(const struct table *table, uint32_t row, struct measure measure,
			struct call_split *split);

/* The changes of self time in a row and below it, summed by sign. Together they are its change. */
struct churn {
	int64_t grew, shrank; /* at least 0; at most 0 */
	int64_t slight;	      /* less than this is not worth a mention, in a row of this size */
};

/*
 * One for each row, then one for the total, at index table_count. The caller frees the array.
 * `measure.self` is ignored. All are zero for a metric that does not add up.
 */
struct churn *breakdown_churn(const struct table *table, struct measure measure);
/* Do growth and savings cancel so much that the net change misleads? Such a row is marked. */
bool churn_cancels(struct churn churn);

#endif
