#include "common/compare/granularity.h"

#include <stdlib.h>

/* A span can vary threefold between identical compiles, and so fall under the granularity. */
#define GRANULARITY_MARGIN 3
#define LARGE_SHARE 0.05

int64_t granularity_of(const struct trace *trace)
{
	int64_t largest = 0;

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const char *text = unit_meta(trace_unit(trace, i), PT_META_GRANULARITY);
		const int64_t granularity = text ? strtoll(text, NULL, 10) : 0;

		if (granularity > largest)
			largest = granularity;
	}
	return largest;
}

/*
 * A small row may have been dropped if its spans are anywhere near the granularity. A large one was
 * only if they are under it, and if its time is in the other side's total all the same.
 */
static bool may_be_dropped(const struct table *table, uint32_t row, enum side side,
			   int64_t granularity)
{
	const struct figures *own = table_figures(table, row, side, false);
	const int64_t span = own->elapsed / (own->calls > 0 ? own->calls : 1);
	const struct measure elapsed = { .metric = METRIC_ELAPSED };
	const double total = (double)table_value(table, TABLE_TOTAL, side, elapsed).amount;
	const double other = (double)table_value(table, TABLE_TOTAL, !side, elapsed).amount;

	if (granularity <= 0 || !(own->known & HAS_ELAPSED))
		return false;
	if (own->elapsed / GRANULARITY_MARGIN < granularity ||
	    (double)own->elapsed < LARGE_SHARE * total)
		return span / GRANULARITY_MARGIN < granularity;
	return span < granularity && total - other < (double)own->elapsed / 2;
}

void granularity_mark_rows(struct table *table, const int64_t granularities[2])
{
	if (granularities[SIDE_A] == 0 && granularities[SIDE_B] == 0)
		return;
	for (uint32_t row = 0; row < table_count(table); row++) {
		const struct row_key key = table_key(table, row);
		const struct figures *a = table_figures(table, row, SIDE_A, false);
		const struct figures *b = table_figures(table, row, SIDE_B, false);

		/* Units and a compiler's own totals are never dropped. */
		if ((a && b) || key.aside || label_kind(key.label) == LABEL_UNIT ||
		    label_kind(key.label) == LABEL_DIRECTORY || label_kind(key.label) == LABEL_STEP)
			continue;
		if (may_be_dropped(table, row, a ? SIDE_A : SIDE_B,
				   granularities[a ? SIDE_B : SIDE_A]))
			table_judge(table, row, &(struct judgement){ .below_threshold = true });
	}
}
