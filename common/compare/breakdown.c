#include "common/compare/breakdown.h"

#include <math.h>

#include "common/base/alloc.h"

/* Changes cancel if the smaller of growth and savings is at least 1 in this many of the larger. */
#define CANCELLING_ONE_IN 2
/* Noise always cancels a little, so ignore changes below 1 in this many of the row or total. */
#define SLIGHT_OF_ROW 20
#define SLIGHT_OF_TOTAL 200

/*
 * Each extra call is priced at the mean of A's and B's cost per call. Using only one side's cost
 * would make the split depend on which side is the baseline.
 */
bool breakdown_by_calls(const struct table *table, uint32_t row, struct measure measure,
			struct call_split *split)
{
	const struct measure calls = { .metric = METRIC_CALLS };
	const struct value change = table_change(table, row, measure);
	const struct value more_calls = table_change(table, row, calls);
	double cost[2];

	if (measure.metric == METRIC_CALLS || !metric_adds_up(measure.metric) || !change.known ||
	    !more_calls.known || more_calls.partial)
		return false;
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct figures *figures = table_figures(table, row, side, measure.self);

		if (!figures) {
			*split = (struct call_split){ .from_calls = change.amount };
			return true;
		}
		if (figures->calls <= 0 ||
		    (measure.metric == METRIC_MEMORY && figures->known & MEMORY_IS_PEAK))
			return false;
		cost[side] = (double)table_value(table, row, side, measure).amount /
			     (double)figures->calls;
	}

	const double from_calls = (double)more_calls.amount * (cost[SIDE_A] + cost[SIDE_B]) / 2;

	if (fabs(from_calls) >= (double)(INT64_MAX / 2))
		return false;
	split->from_calls = llround(from_calls);
	split->from_cost = saturating_subtract(change.amount, split->from_calls);
	return true;
}

static void churn_add(struct churn *sum, struct churn more)
{
	sum->grew = saturating_add(sum->grew, more.grew);
	sum->shrank = saturating_add(sum->shrank, more.shrank);
}

static int64_t larger(int64_t left, int64_t right)
{
	return left > right ? left : right;
}

static int64_t larger_side(const struct table *table, uint32_t row, struct measure measure)
{
	measure.self = false;
	return larger(table_value(table, row, SIDE_A, measure).amount,
		      table_value(table, row, SIDE_B, measure).amount);
}

struct churn *breakdown_churn(const struct table *table, struct measure measure)
{
	const uint32_t count = table_count(table);
	struct churn *churns = xcalloc((size_t)count + 1, sizeof(*churns));
	const int64_t total = larger_side(table, TABLE_TOTAL, measure);

	if (!metric_adds_up(measure.metric))
		return churns;
	churns[count].slight = total / SLIGHT_OF_ROW;
	measure.self = true;
	for (uint32_t row = count; row-- > 0;) {
		const struct row_key key = table_key(table, row);
		const int64_t change = table_change(table, row, measure).amount;
		const bool top = key.parent == ROW_NONE;

		churns[row].slight = larger(larger_side(table, row, measure) / SLIGHT_OF_ROW,
					    total / SLIGHT_OF_TOTAL);
		churn_add(&churns[row], change > 0 ? (struct churn){ .grew = change }
						   : (struct churn){ .shrank = change });
		if (!key.aside || (!top && table_key(table, key.parent).aside))
			churn_add(&churns[top ? count : key.parent], churns[row]);
	}
	return churns;
}

bool churn_cancels(struct churn churn)
{
	return churn.grew > churn.slight && -churn.shrank > churn.slight &&
	       churn.grew >= -churn.shrank / CANCELLING_ONE_IN &&
	       -churn.shrank >= churn.grew / CANCELLING_ONE_IN;
}
