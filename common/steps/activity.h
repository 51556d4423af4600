/*
 * How busy a build kept its cores over time. Only a step's whole CPU time is known, so it is spread
 * evenly over the step's life. Where CPU time was not measured, each running step counts as a core.
 */
#ifndef STEPS_ACTIVITY_H
#define STEPS_ACTIVITY_H

#include "common/steps/build.h"

/* From `time` until the next level. */
struct activity_level {
	int64_t time;
	double busy;	    /* cores */
	double busy_before; /* core nanoseconds since the start of the build */
	/* Idle core nanoseconds that a step would be charged if it had run from the start. */
	double charge_before;
};

/* It does not point into the build. */
struct activity {
	struct activity_level *levels;
	size_t level_count;
	bool counts_jobs;  /* rather than CPU time */
	uint32_t capacity; /* the build's cores or, if those are unknown, its lanes; at least 1 */
	int64_t idle;	   /* core nanoseconds */
	int64_t *idle_by_step; /* each instant's idle cores, divided among the steps then running */
};

struct activity activity_of(const struct build *build);
void activity_free(struct activity *activity);
/* The mean number of busy cores between two times. */
double activity_busy(const struct activity *activity, int64_t from, int64_t to);

#endif
