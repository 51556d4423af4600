/* Gives the time up to a compiler's death to the timer and function that it had open. */
#ifndef WATCH_OPEN_TIME_H
#define WATCH_OPEN_TIME_H

#include "common/trace/trace.h"
#include "common/tree/tree.h"

/*
 * `elapsed` is the time from the recorder's last entry to the death, and `process` holds the CPU
 * time of the whole process. The tree is of its only unit. With several threads open, their time
 * stays unknown.
 */
void open_time_add(struct tree *tree, int64_t elapsed, const struct figures *process);
/*
 * The same for lld, of whose threads it is known which were at work. They share the CPU time by how
 * long each had been open. `death` is CLOCK_MONOTONIC.
 */
void open_time_add_to_link(struct tree *tree, const struct trace *trace, const struct unit *unit,
			   int64_t death, const struct figures *process);
/* The time of lld's threads takes the place of the wait for them, or it would count twice. */
void open_time_drop_waits(struct tree *tree);

#endif
