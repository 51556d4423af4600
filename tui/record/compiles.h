/* Ties each recorded unit to the step that compiled it, and completes one from the other. */
#ifndef RECORD_COMPILES_H
#define RECORD_COMPILES_H

#include <sys/resource.h>

#include "common/trace/trace.h"
#include "tui/record/base/untouched.h"
#include "tui/record/watch/watched.h"

struct compile {
	const struct unit *unit;
	const char *name; /* that it is saved under */
	const char *path; /* of its source; NULL if it has none */
	uint32_t step;	  /* set by compiles_match */
	bool alone;	  /* likewise: its process compiled nothing else */
};

/* Finds each unit's step, and makes one for a compile that was too short to see. */
void compiles_match(struct watched_set *set, struct compile *compiles, size_t count);

/*
 * Gives a unit its peak, and the time up to its compiler's death, and tells its step the CPU time
 * that the compiler measured itself.
 */
void compiles_complete(struct watched_set *set, const struct rusage *usage,
		       const struct trace *trace, const struct compile *compile, struct tree *tree);
/* Its process ended in the middle of the unit, and is not known to have succeeded. */
bool compiles_died(const struct build *build, const struct compile *compile);
/* CLOCK_MONOTONIC when its process ended; 0 if it still ran. */
int64_t compiles_death(const struct watched_set *set, const struct compile *compile);

#endif
