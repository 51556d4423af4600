#include "common/compare/noise/shift.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"

#define SLOWEST_ONE_IN 3
#define ODD_PAIRS_ONE_IN 5 /* at either end, as either run of a pair can be the disturbed one */
#define PAD_SHARE 0.01	   /* of the figure's mean */
/* The kernel tells system from user time by sampling, commonly this often. */
#define TICK_NS 4e6
#define SYSTEM_SHARE 0.1 /* of a compiler's CPU time */

/* The variance of one run's logarithm that the kernel's sampling alone can cause. */
static double sampling_variance(enum metric metric, double mean)
{
	if (metric == METRIC_SYSTEM)
		return TICK_NS / (mean + TICK_NS);
	return metric == METRIC_USER ? SYSTEM_SHARE * TICK_NS / mean : 0;
}

struct shift shift_measure(const struct samples *samples, const double *times, const double *drift)
{
	const uint32_t count_a = samples->runs[SIDE_A], count_b = samples->runs[SIDE_B];
	double *logs = xcalloc(samples->all_runs + count_a, sizeof(*logs));
	double *ratios = logs + samples->all_runs, mean = 1;
	struct shift shift = { 0 };

	for (uint32_t run = 0; run < samples->all_runs; run++)
		mean += times[run] / samples->all_runs;
	shift.pad = PAD_SHARE * mean + (samples->metric == METRIC_SYSTEM ? TICK_NS : 0);
	for (uint32_t run = 0; run < samples->all_runs; run++)
		logs[run] = log(times[run] + shift.pad) - (drift ? drift[run] : 0);
	if (count_a == count_b) {
		for (uint32_t run = 0; run < count_a; run++)
			ratios[run] = logs[count_a + run] - logs[run];
		shift.pairs = statistics_estimate(ratios, count_a, count_a / ODD_PAIRS_ONE_IN,
						  count_a / ODD_PAIRS_ONE_IN);
	}

	const struct estimate a = statistics_estimate(logs, count_a, 0, count_a / SLOWEST_ONE_IN);
	const struct estimate b =
		statistics_estimate(logs + count_a, count_b, 0, count_b / SLOWEST_ONE_IN);
	const double least =
		sampling_variance(samples->metric, mean) * (1.0 / count_a + 1.0 / count_b);

	shift.sides = (struct estimate){ b.mean - a.mean, fmax(a.variance + b.variance, least),
					 a.freedom + b.freedom };
	shift.pairs.variance = fmax(shift.pairs.variance, least);
	free(logs);
	return shift;
}
