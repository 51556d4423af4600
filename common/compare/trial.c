#include "common/compare/trial.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/compare/statistics.h"

/* Added before the logarithm, so that a run without the row has one: a share of the row's mean. */
#define ZERO_SHARE 0.01

struct trial trial_run(const struct samples *samples, const double *times, const double *course)
{
	double *values = xcalloc(samples->all_runs, sizeof(*values));
	struct estimate estimates[2];
	struct trial trial;
	double pad = 1;

	for (uint32_t run = 0; run < samples->all_runs; run++) {
		values[run] = course ? times[run] * exp(-course[run]) : times[run];
		pad += values[run] * ZERO_SHARE / samples->all_runs;
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		double *own = side == SIDE_A ? values : values + samples->runs[SIDE_A];

		trial.spread[side] = statistics_deviation(own, samples->runs[side]);
		for (uint32_t run = 0; run < samples->runs[side]; run++)
			own[run] = log(own[run] + pad);
		estimates[side] = statistics_estimate(own, samples->runs[side]);
	}
	trial.shift = estimates[SIDE_B].mean - estimates[SIDE_A].mean;
	trial.variance = estimates[SIDE_A].variance + estimates[SIDE_B].variance;
	trial.change = exp(estimates[SIDE_B].mean) - exp(estimates[SIDE_A].mean);
	free(values);
	return trial;
}

enum verdict trial_verdict(const struct trial *trial, const struct bar *bar)
{
	const bool up = trial->shift > 0;

	if (fabs(trial->change) <= bar->change || fabs(trial->shift) < bar->shift[up] ||
	    fabs(trial->shift) < bar->t * sqrt(trial->variance))
		return VERDICT_SAME;
	return up ? VERDICT_SLOWER : VERDICT_FASTER;
}
