#include "common/compare/granularity.h"

#include <stdlib.h>

/* A span can vary threefold between identical compiles, and so fall under the granularity. */
#define GRANULARITY_MARGIN 3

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

static bool is_short(const struct figures *figures, int64_t granularity)
{
	const int64_t calls = figures->calls > 0 ? figures->calls : 1;

	return granularity > 0 && figures->known & HAS_ELAPSED &&
	       figures->elapsed / calls / GRANULARITY_MARGIN < granularity;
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
		if (is_short(a ? a : b, granularities[a ? SIDE_B : SIDE_A]))
			table_judge(table, row, &(struct judgement){ .below_threshold = true });
	}
}
