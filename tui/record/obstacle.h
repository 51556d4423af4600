/* What may keep a running compiler from ever meeting the recording, as seen from outside. */
#ifndef RECORD_OBSTACLE_H
#define RECORD_OBSTACLE_H

#include "tui/record/base/workspace.h"
#include "tui/record/watch/watched.h"

/* In a workspace: a link to the trace that it is for. */
#define OBSTACLE_OUTPUT_LINK "output"

/*
 * Sets the `obstacle` of a process that compiles: a reason and a remedy, in case it gives no unit.
 * A link gets one only if it has link-time optimisation that is sure to be lost.
 * `clangs_obstacle` is one that stops every Clang, or NULL.
 */
void obstacle_find(struct watched_set *set, uint32_t index, const struct workspace *workspace,
		   const char *clangs_obstacle);

#endif
