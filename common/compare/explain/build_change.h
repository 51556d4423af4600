/* How the whole build changed, which need not be as its compilers did. */
#ifndef EXPLAIN_BUILD_CHANGE_H
#define EXPLAIN_BUILD_CHANGE_H

#include "common/compare/comparison.h"

/* A zeroed struct says that a side has no build. */
struct build_change {
	struct value wall[2], cpu[2]; /* by enum side */
	/* The build went one way in `metric`, and the compilers the other. */
	bool diverges;
	enum metric metric; /* METRIC_WALL_SHARE; or METRIC_CPU, if only that diverges */
	label_id step;	    /* that changed most in the build's direction; or LABEL_NONE */
	int64_t step_change;
};

/* `compilers_percent` is the change of their total, or 0 if unknown. False if cancelled. */
bool build_change_find(struct build_change *change, struct comparison *comparison,
		       double compilers_percent, const struct progress *progress);
/* False unless both sides are known, and A is above 0. */
bool build_change_percent(const struct value sides[2], double *percent);

#endif
