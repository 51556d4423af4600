#include "common/compare/noise/t_test.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/compare/noise/statistics.h"

/* This share of the row's mean is added to each run, since 0 has no logarithm. */
#define ZERO_SHARE 0.01
/* The kernel tells system from user time by sampling, at best this often. */
#define TICK_NS 1e6

struct t_result t_test_run(const struct samples *samples, const double *times, const double *curve)
{
	double *values = xcalloc(samples->all_runs, sizeof(*values));
	struct estimate estimates[2];
	struct t_result result;
	double pad = 1;

	for (uint32_t run = 0; run < samples->all_runs; run++) {
		values[run] = curve ? times[run] * exp(-curve[run]) : times[run];
		pad += values[run] * ZERO_SHARE / samples->all_runs;
	}
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		double *own = side == SIDE_A ? values : values + samples->runs[SIDE_A];

		result.spread[side] = statistics_deviation(own, samples->runs[side]);
		for (uint32_t run = 0; run < samples->runs[side]; run++)
			own[run] = log(own[run] + pad);
		estimates[side] = statistics_estimate(own, samples->runs[side]);
	}
	result.shift = estimates[SIDE_B].mean - estimates[SIDE_A].mean;
	result.best_shift = values[samples->runs[SIDE_A]] - values[0];
	result.size = (exp(estimates[SIDE_A].mean) + exp(estimates[SIDE_B].mean)) / 2;
	result.variance = estimates[SIDE_A].variance + estimates[SIDE_B].variance;
	if (samples->metric == METRIC_SYSTEM)
		result.variance = fmax(result.variance, TICK_NS / result.size *
								(1.0 / samples->runs[SIDE_A] +
								 1.0 / samples->runs[SIDE_B]));
	result.change = exp(estimates[SIDE_B].mean) - exp(estimates[SIDE_A].mean);
	free(values);
	return result;
}

enum verdict t_test_verdict(const struct t_result *result, const struct t_criteria *criteria)
{
	const bool up = result->shift > 0;

	if (fabs(result->change) <= criteria->change || fabs(result->shift) < criteria->shift[up] ||
	    fabs(result->shift) < criteria->t * sqrt(result->variance) ||
	    result->best_shift / result->shift < criteria->best_share)
		return VERDICT_SAME;
	return up ? VERDICT_SLOWER : VERDICT_FASTER;
}
