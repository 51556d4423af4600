/* Reads a side file, and gives what it adds to the end of its trace. */
#ifndef LIVE_LIVE_TAIL_H
#define LIVE_LIVE_TAIL_H

#include "common/format/live/live.h"

/* What one thread has open. */
struct live_stack {
	struct live_stack *next;
	uint32_t unit;
	int64_t for_ns;		      /* since its last start or stop; -1 if the writer is dead */
	int64_t moved_ns, settled_ns; /* as in its region */
	uint32_t depth;
	uint32_t labels[]; /* outermost first */
};

/* What a side file adds to its trace. */
struct live_tail {
	uint64_t stream_start;
	uint64_t offset; /* `chunks` take the place of the trace's bytes from here on */
	struct pt_buffer chunks;
	struct live_stack *stacks;
	int32_t pid;		/* of the writer while it lives; else 0 */
	unsigned later_version; /* of a side file that is too new to be read; else 0 */
};

/* False if the trace has no side file, or none that is sound and belongs to its last stream. */
bool live_tail_read(const char *trace_path, struct live_tail *tail);
void live_tail_free(struct live_tail *tail);

#endif
