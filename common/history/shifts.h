/* Finds the points at which the level of a series jumps, against the series' own noise. */
#ifndef HISTORY_SHIFTS_H
#define HISTORY_SHIFTS_H

#include "common/history/evidence.h"

/* With fewer points than this, no shift can be found. */
#define SHIFTS_POINTS_NEEDED 4

struct level_shift {
	size_t at;		 /* the first point at the new level */
	size_t earliest, latest; /* where else that may be */
	bool alike;		 /* the series has parts, and all changed alike */
	double correction; /* of the later level, where the machine itself changed speed; else 1 */
};

struct shifts {
	struct level_shift *items; /* in order; the caller frees them */
	size_t count;
};

struct shifts shifts_find(const struct signals *signals, struct level_limits limits);

#endif
