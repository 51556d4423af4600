/* How far the runs of one figure lie apart between A and B, on a logarithmic scale. */
#ifndef NOISE_SHIFT_H
#define NOISE_SHIFT_H

#include "common/compare/noise/drift.h"
#include "common/compare/noise/statistics.h"

struct shift {
	struct estimate sides; /* the logarithm of B over A, without the slowest runs of each */
	struct estimate pairs; /* the same from each run of B over its fellow in A; or zeroed */
	double pad;	       /* nanoseconds that were added to every run */
};

/* `times` has an amount for every run. If `relative`, each run's slowness is taken out. */
struct shift shift_measure(const struct samples *samples, const double *times,
			   const struct drift *drift, bool relative);

#endif
