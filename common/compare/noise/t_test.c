#include "common/compare/noise/t_test.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/compare/noise/statistics.h"

/* Added before the logarithm, so that a run without the row has one: a share of the row's mean. */
#define ZERO_SHARE 0.01
/* The kernel tells system from user time by sampling, at best this often. */
#define TICK_NS 1e6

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
	trial.best_shift = values[samples->runs[SIDE_A]] - values[0];
	trial.size = (exp(estimates[SIDE_A].mean) + exp(estimates[SIDE_B].mean)) / 2;
	trial.variance = estimates[SIDE_A].variance + estimates[SIDE_B].variance;
	if (samples->metric == METRIC_SYSTEM)
		trial.variance = fmax(trial.variance, TICK_NS / trial.size *
							      (1.0 / samples->runs[SIDE_A] +
							       1.0 / samples->runs[SIDE_B]));
	trial.change = exp(estimates[SIDE_B].mean) - exp(estimates[SIDE_A].mean);
	free(values);
	return trial;
}

enum verdict trial_verdict(const struct trial *trial, const struct bar *bar)
{
	const bool up = trial->shift > 0;

	if (fabs(trial->change) <= bar->change || fabs(trial->shift) < bar->shift[up] ||
	    fabs(trial->shift) < bar->t * sqrt(trial->variance) ||
	    trial->best_shift / trial->shift < bar->best_share)
		return VERDICT_SAME;
	return up ? VERDICT_SLOWER : VERDICT_FASTER;
}
