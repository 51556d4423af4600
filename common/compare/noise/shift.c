#include "common/compare/noise/shift.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/compare/noise/statistics.h"

#define PAD_SHARE 0.01 /* of the figure's mean */
/* The kernel tells system from user time by sampling, at best this often. */
#define TICK_NS 1e6

struct shift shift_measure(const struct samples *samples, const double *times, const double *drift)
{
	const uint32_t *runs = samples->runs;
	double *logs = xcalloc(samples->all_runs, sizeof(*logs));
	double mean = 1;

	for (uint32_t run = 0; run < samples->all_runs; run++)
		mean += times[run] / samples->all_runs;
	for (uint32_t run = 0; run < samples->all_runs; run++)
		logs[run] = log(times[run] + PAD_SHARE * mean) - (drift ? drift[run] : 0);

	const struct estimate a = statistics_estimate(logs, runs[SIDE_A]);
	const struct estimate b = statistics_estimate(logs + runs[SIDE_A], runs[SIDE_B]);
	struct shift shift = { b.mean - a.mean, a.variance + b.variance,
			       logs[runs[SIDE_A]] - logs[0], PAD_SHARE * mean };

	if (samples->metric == METRIC_SYSTEM)
		shift.variance = fmax(shift.variance,
				      TICK_NS / mean * (1.0 / runs[SIDE_A] + 1.0 / runs[SIDE_B]));
	free(logs);
	return shift;
}
