/* A unit's include graph: every #include that its preprocessor met. */
#ifndef TRACE_UNIT_INCLUDES_H
#define TRACE_UNIT_INCLUDES_H

#include "common/trace/trace.h"

/*
 * The items hold labels for ids, with LABEL_NONE for the unit's own file. One file may have several
 * labels, as its path may be spelled in several ways. The caller frees `items`.
 */
struct unit_includes {
	struct pt_include *items;
	size_t count, capacity;
};

/* Replaces the list. False, and none, if the unit has no whole graph. Safe on any thread. */
bool unit_includes_read(const struct unit *unit, struct unit_includes *includes);

#endif
