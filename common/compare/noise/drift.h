/*
 * What the large timers of a whole comparison tell about its noise. Every table is judged against
 * this, so that equal figures get equal verdicts.
 */
#ifndef NOISE_DRIFT_H
#define NOISE_DRIFT_H

#include "common/compare/noise/samples.h"

struct drift {
	/* The logarithm of how slow the machine was in each run; NULL if unknown. */
	double *slowness;
	/* The median variance of their shifts, as measured and with the slowness removed; or 0. */
	double usual_variance, usual_residual;
	double clock_step; /* nanoseconds to which the times were rounded; may be 0 */
	double lump;	   /* nanoseconds that chance adds to a figure at a time; may be 0 */
};

/* `timers` are the samples of the flat list of timers, with no scope. */
struct drift drift_measure(const struct samples *timers);
void drift_free(struct drift *drift);

#endif
