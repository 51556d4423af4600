/* Which units both sides of a comparison have, and whether the sides did the same work. */
#ifndef COMPARE_SHARED_UNITS_H
#define COMPARE_SHARED_UNITS_H

#include "common/compare/match/matching.h"

/* Its arrays are by side. A zeroed struct knows nothing yet. */
struct shared_units {
	bool known;
	struct map names[2]; /* its keys are the side's own names of the shared units */
	size_t count;	     /* of shared units */
	size_t only[2];	     /* units that the other side lacks */
	double time[2];	     /* of the shared units, in nanoseconds */
	/* More differ than a change of the source would explain, as in an incremental build. */
	bool different_work;
};

/* `units` is the joined table by unit. The first leaves `names` empty, and needs no freeing. */
struct shared_units shared_units_count(const struct table *units);
struct shared_units shared_units_find(const struct table *units,
				      const struct comparison_side sides[2],
				      const struct matching *matching);
void shared_units_free(struct shared_units *shared);
/* "the sides hold different work: ...", with the remedy. The caller frees it. */
char *shared_units_describe(const struct shared_units *shared);

/* The fewest and the most units that a run of the trace has within the scope. */
void shared_units_count_by_run(const struct trace *trace, const struct scope *scope, size_t *fewest,
			       size_t *most);

#endif
