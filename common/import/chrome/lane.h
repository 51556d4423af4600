/* The spans of one thread, or of one series of asynchronous events. */
#ifndef CHROME_LANE_H
#define CHROME_LANE_H

#include "common/base/alloc.h"
#include "common/import/chrome/llvm_events.h"

#define LANE_NONE UINT32_MAX

struct span {
	int64_t start, end;
	struct span_name name;
};

struct lane {
	struct span *spans; /* in file order; a pair is placed by its end event */
	size_t count, capacity;
	size_t unended; /* so many of the last spans had no end event; the outermost comes last */
	uint32_t next;	/* of the same process, or LANE_NONE */
	label_id aside; /* the name of a thread that only repeats others' time, or LABEL_NONE */
	bool is_thread, has_root;
};

static inline void lane_add(struct lane *lane, struct span span)
{
	RESERVE(lane->spans, lane->capacity, lane->count + 1);
	lane->spans[lane->count++] = span;
}

#endif
