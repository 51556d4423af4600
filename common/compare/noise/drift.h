/* Estimates drift: how slow the machine was in each run, judged by what most rows did together. */
#ifndef NOISE_DRIFT_H
#define NOISE_DRIFT_H

#include "common/compare/noise/samples.h"

/* A row is large if it holds this share of the time. */
#define DRIFT_LARGE_SHARE 0.005

/* A zeroed struct means that no drift is known. */
struct drift {
	uint32_t curve_count;
	/* A curve has the logarithm of each run's slowness. Curve 0 is that of all rows. */
	double *curves;
	uint32_t *curve_of_row; /* that of its drift group, or 0 if the group is too small */
	double total;		/* nanoseconds in the table that it was estimated from */
};

/* `drift_groups` may be NULL. */
struct drift drift_measure(const struct samples *samples, const uint32_t *drift_groups);
void drift_free(struct drift *drift);

#endif
