/* How far the runs of one figure lie apart between A and B, on a logarithmic scale. */
#ifndef NOISE_SHIFT_H
#define NOISE_SHIFT_H

#include "common/compare/noise/samples.h"
#include "common/compare/noise/statistics.h"

struct shift {
	struct estimate sides; /* the logarithm of B over A, without the slowest runs of each */
	struct estimate pairs; /* the same from each run of B over its fellow in A; or zeroed */
	double pad; /* nanoseconds that were added to every run, since 0 has no logarithm */
};

/* `times` has an amount for every run. `drift` is the logarithm to take from each, or NULL. */
struct shift shift_measure(const struct samples *samples, const double *times, const double *drift);

#endif
