/* The builds of a trace: one for each recording, so a run may have none or several. */
#ifndef TRACE_BUILDS_H
#define TRACE_BUILDS_H

#include "common/steps/build.h"
#include "common/trace/trace.h"

size_t builds_count(const struct trace *trace);
const struct build *builds_at(const struct trace *trace, size_t index);
/* Has the trace a build, and no unit? Then its steps are all that there is to show. */
bool builds_are_all(const struct trace *trace);
/* A step of this name in any build, a critical one if there is any; or NULL. */
const struct step *builds_find_step(const struct trace *trace, label_id name);

/* The builds of one run add up. Figures are the mean of the runs that have a build. */
struct builds_summary {
	uint32_t run_count;   /* of those; 0 if the trace has no build */
	struct figures whole; /* wall time as `elapsed` */
	int64_t compile_cpu;  /* of the steps that compile, also as they link */
	int64_t peak;	      /* or BUILD_UNKNOWN */
	uint32_t cores;	      /* the most that any had; 0 if unknown */
	int32_t status;	      /* the first that is not 0; else BUILD_UNKNOWN if any is; else 0 */
	bool unfinished;      /* in any */
	const char *commit;   /* the one that all share, or NULL */
	size_t losses[LOSS_KIND_COUNT]; /* in all runs together */
};

struct builds_summary builds_summary(const struct trace *trace);
struct builds_summary builds_summary_of(const struct build *build);

/* Adds a raw line for a failed command, and for each reason for which units failed or are lost. */
void builds_describe_trouble(const struct build *build, struct strings *lines);

/*
 * Shows each build to the visitor as if it were a unit. The root holds the rest, and each step is
 * a node below it, or below a node for the unit that it compiled. All of it is on one thread.
 */
void builds_visit(const struct trace *trace, const struct unit_visitor *visitor);

#endif
