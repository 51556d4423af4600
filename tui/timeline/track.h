/* One build on a timeline, with what is worked out once so that each key is quick. */
#ifndef TIMELINE_TRACK_H
#define TIMELINE_TRACK_H

#include "common/steps/activity.h"

#define TRACK_NO_STRETCH UINT32_MAX

/* A zeroed struct holds no build. */
struct track {
	const struct build *build; /* borrowed */
	struct activity activity;
	uint32_t *chain; /* the stretches of the critical path, in order of their start */
	uint32_t chain_length;
	uint32_t idlest;   /* the step during which most core time went unused, or STEP_NONE */
	uint32_t top_lane; /* the first in sight */
};

/* Replaces the build, and keeps `top_lane`. */
void track_set(struct track *track, const struct build *build);
void track_free(struct track *track);

/* These return an index into the build's stretches, or TRACK_NO_STRETCH. */

/* The first stretch of the lane that ends after `time`. */
uint32_t track_stretch_after(const struct track *track, uint32_t lane, int64_t time);
/* The stretch of the lane that is closest to `time`. */
uint32_t track_stretch_near(const struct track *track, uint32_t lane, int64_t time);
/* One that runs at `time`: that of the critical path, if there is one. */
uint32_t track_stretch_running(const struct track *track, int64_t time);
/* The longest stretch of a step. */
uint32_t track_stretch_of(const struct track *track, uint32_t step);

/* The step that follows `step` in falling order of idle time, or the first. Or STEP_NONE. */
uint32_t track_next_idle(const struct track *track, uint32_t step);

#endif
