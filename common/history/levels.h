/*
 * The level of a series at each point, and its changes: shifts, and slow creep between them.
 * ptview-internals(7) gives the method.
 */
#ifndef HISTORY_LEVELS_H
#define HISTORY_LEVELS_H

#include "common/history/shifts.h"

struct level_change {
	bool creep;
	size_t from, at;	 /* the last point at the old level, and the first at the new one */
	size_t earliest, latest; /* of a shift: where else `at` may be */
	size_t typical[2];	 /* a point near each end that is close to its level */
	double before, after;
	bool alike; /* the series has parts, and all changed alike, as on a slower machine */
};

struct levels {
	struct level_change *changes; /* in the order of their points */
	size_t count, capacity;
	double *fitted;	    /* the level at each point */
	double first, last; /* of those */
	double noise;	    /* the usual deviation of one point, as a fraction */
	bool last_is_odd;   /* it is far from its level, but one point is no shift */
};

struct levels levels_find(const struct signals *signals, struct level_limits limits);
void levels_free(struct levels *levels);
/* NULL if there is no change. */
const struct level_change *levels_largest(const struct levels *levels);

#endif
