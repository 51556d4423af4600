#include "common/compare/explain/build_change.h"

#include <math.h>

#include "common/trace/builds.h"

/* A smaller change has no direction to speak of. */
#define LEAST_PERCENT 3
#define LEAST_STEP_SHARE 0.05 /* of the build's change, for a step to be named */

bool build_change_percent(const struct value sides[2], double *percent)
{
	const struct value a = sides[SIDE_A], b = sides[SIDE_B];

	if (!a.known || !b.known || a.partial || b.partial || a.amount <= 0)
		return false;
	*percent = 100 * ((double)b.amount - (double)a.amount) / (double)a.amount;
	return true;
}

static bool goes_against(const struct value sides[2], double compilers_percent)
{
	double percent;

	return build_change_percent(sides, &percent) && percent * compilers_percent < 0 &&
	       fabs(percent) >= LEAST_PERCENT && fabs(compilers_percent) >= LEAST_PERCENT;
}

/* Are the steps that one side lacks mostly made up for, as when the compiler has another name? */
static bool steps_were_renamed(const struct table *steps, struct measure measure)
{
	double sums[2] = { 0, 0 };

	for (uint32_t row = 0; row < table_count(steps); row++)
		if (table_presence(steps, row) != PRESENT_IN_BOTH)
			sums[table_presence(steps, row) == PRESENT_NEW] +=
				fabs((double)table_change(steps, row, measure).amount);
	return fmin(sums[0], sums[1]) > fmax(sums[0], sums[1]) / 2;
}

static void find_step(struct build_change *change, const struct table *steps)
{
	const struct value *sides = change->metric == METRIC_CPU ? change->cpu : change->wall;
	const double whole = (double)sides[SIDE_B].amount - (double)sides[SIDE_A].amount;
	double most = LEAST_STEP_SHARE;
	const struct measure measure = { .metric = change->metric };
	const bool renamed = steps_were_renamed(steps, measure);

	for (uint32_t row = 0; row < table_count(steps); row++) {
		const int64_t amount = table_change(steps, row, measure).amount;

		if (renamed && table_presence(steps, row) != PRESENT_IN_BOTH)
			continue;
		if (whole != 0 && (double)amount / whole > most) {
			most = (double)amount / whole;
			change->step = table_key(steps, row).label;
			change->step_change = amount;
		}
	}
}

bool build_change_find(struct build_change *change, struct comparison *comparison,
		       double compilers_percent, const struct progress *progress)
{
	struct build_change found = { .metric = METRIC_WALL_SHARE };

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct comparison_side *own = comparison_side(comparison, side);
		const struct builds_summary summary = builds_summary(own->trace);

		if (summary.run_count == 0 || !scope_is_whole(&own->base))
			return true;
		found.wall[side] = figures_value(&summary.whole, METRIC_ELAPSED);
		found.cpu[side] = figures_value(&summary.whole, METRIC_CPU);
	}
	found.diverges = goes_against(found.wall, compilers_percent);
	if (!found.diverges && goes_against(found.cpu, compilers_percent)) {
		found.diverges = true;
		found.metric = METRIC_CPU;
	}

	struct table *steps =
		comparison_join(comparison, &(struct query){ .by = LABEL_STEP }, progress);

	if (steps == NULL)
		return false;
	find_step(&found, steps);
	table_free(steps);
	*change = found;
	return true;
}
