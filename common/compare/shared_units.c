#include "common/compare/shared_units.h"

#include <stdlib.h>

#include "common/query/measure.h"

/* A change of the source adds or deletes at most this many units, or one in ten if that is more. */
#define FEW_UNITS 3
#define FEW_ONE_IN 10
/* Units that B lacks would hide any growth of the rest if they held more of A's time. */
#define MOST_TIME_GONE 0.35

static bool are_few(size_t only, size_t shared)
{
	return only == 0 ||
	       (only < shared && (only <= FEW_UNITS || only <= (only + shared) / FEW_ONE_IN));
}

static void find_names(struct map *names, const struct table *units, const struct trace *trace,
		       const struct matching *matching, enum side side)
{
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const label_id name = trace_unit(trace, i)->name;
		const struct row_key key = { matching_relabel(matching, side, name), ROW_NONE,
					     false };
		const uint32_t row = table_find(units, key);

		if (row != ROW_NONE && table_presence(units, row) == PRESENT_IN_BOTH)
			map_put(names, name, 0);
	}
}

struct shared_units shared_units_count(const struct table *units)
{
	const struct measure clock =
		measure_shared_clock(units, (struct measure){ .metric = METRIC_CPU });
	const double baseline = (double)table_value(units, TABLE_TOTAL, SIDE_A, clock).amount;
	struct shared_units shared = { .known = true };
	double gone = 0;

	for (uint32_t row = 0; row < table_count(units); row++) {
		const enum presence presence = table_presence(units, row);

		if (table_key(units, row).aside)
			continue;
		shared.count += presence == PRESENT_IN_BOTH;
		shared.only[SIDE_A] += presence == PRESENT_GONE;
		shared.only[SIDE_B] += presence == PRESENT_NEW;
		for (enum side side = SIDE_A; presence == PRESENT_IN_BOTH && side <= SIDE_B; side++)
			shared.time[side] += (double)table_value(units, row, side, clock).amount;
		if (presence == PRESENT_GONE)
			gone += (double)table_value(units, row, SIDE_A, clock).amount;
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		shared.different_work |= !are_few(shared.only[side], shared.count);
	shared.different_work |=
		shared.only[SIDE_A] > shared.only[SIDE_B] && gone > MOST_TIME_GONE * baseline;
	return shared;
}

struct shared_units shared_units_find(const struct table *units,
				      const struct comparison_side sides[2],
				      const struct matching *matching)
{
	struct shared_units shared = shared_units_count(units);

	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		find_names(&shared.names[side], units, sides[side].trace, matching, side);
	return shared;
}

void shared_units_free(struct shared_units *shared)
{
	map_free(&shared->names[SIDE_A]);
	map_free(&shared->names[SIDE_B]);
	*shared = (struct shared_units){ 0 };
}

char *shared_units_describe(const struct shared_units *shared)
{
	if (shared->count == 0)
		return xstrdup("the sides hold different work: they have no unit in common");
	return xasprintf("the sides hold different work (units: %zu in A, %zu in B); --common "
			 "compares the %zu in both",
			 shared->count + shared->only[SIDE_A], shared->count + shared->only[SIDE_B],
			 shared->count);
}

void shared_units_count_by_run(const struct trace *trace, const struct scope *scope, size_t *fewest,
			       size_t *most)
{
	size_t *in_run = xcalloc(PT_MAX_RUN + 1, sizeof(*in_run));

	*fewest = SIZE_MAX;
	*most = 0;
	for (size_t i = 0; i < trace_unit_count(trace); i++)
		in_run[trace_unit(trace, i)->run % (PT_MAX_RUN + 1)] +=
			scope_keeps_unit(scope, trace_unit(trace, i));
	for (uint32_t i = 0; i < trace_run_count(trace); i++) {
		const size_t count = in_run[trace_run(trace, i) % (PT_MAX_RUN + 1)];

		*fewest = count < *fewest ? count : *fewest;
		*most = count > *most ? count : *most;
	}
	free(in_run);
}
