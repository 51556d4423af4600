/* How far the runs of one figure lie apart between A and B, on a logarithmic scale. */
#ifndef NOISE_SHIFT_H
#define NOISE_SHIFT_H

#include "common/compare/noise/samples.h"

struct shift {
	double estimate; /* the logarithm of B over A */
	double variance; /* of that */
	double fastest;	 /* the same for the fastest run of each side */
	double pad;	 /* nanoseconds that were added to every run, since 0 has no logarithm */
};

/* `times` has an amount for every run. `drift` is the logarithm to take from each, or NULL. */
struct shift shift_measure(const struct samples *samples, const double *times, const double *drift);

#endif
