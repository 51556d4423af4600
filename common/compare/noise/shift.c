#include "common/compare/noise/shift.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"

#define DISTURBED_ONE_IN 4
/* An interrupt or a cold cache can double a figure this short. And 0 has no logarithm. */
#define PAD_NS 2e5

struct shift shift_measure(const struct samples *samples, const double *times,
			   const struct drift *drift, bool relative)
{
	const uint32_t count_a = samples->runs[SIDE_A], count_b = samples->runs[SIDE_B];
	const uint32_t odd_a = count_a / DISTURBED_ONE_IN, odd_b = count_b / DISTURBED_ONE_IN;
	double *logs = xcalloc(samples->all_runs + count_a, sizeof(*logs));
	double *ratios = logs + samples->all_runs, mean = 0;
	struct shift shift = { .pad = PAD_NS + drift->lump };

	for (uint32_t run = 0; run < samples->all_runs; run++) {
		mean += (times[run] + shift.pad) / samples->all_runs;
		logs[run] = log(times[run] + shift.pad) - (relative ? drift->slowness[run] : 0);
	}
	/* Either run of a pair can be the disturbed one, so ratios are trimmed at both ends. */
	if (count_a == count_b) {
		for (uint32_t run = 0; run < count_a; run++)
			ratios[run] = logs[count_a + run] - logs[run];
		shift.pairs = statistics_estimate(ratios, count_a, odd_a, odd_a);
	}

	const struct estimate a = statistics_estimate(logs, count_a, 0, odd_a);
	const struct estimate b = statistics_estimate(logs + count_a, count_b, 0, odd_b);
	/* A figure of n lumps varies by the root of n, however well a few runs agree. */
	const double least = drift->lump / mean * (1.0 / count_a + 1.0 / count_b);

	shift.sides = (struct estimate){ b.mean - a.mean, fmax(a.variance + b.variance, least),
					 a.freedom + b.freedom };
	shift.pairs.variance = fmax(shift.pairs.variance, least);
	free(logs);
	return shift;
}
