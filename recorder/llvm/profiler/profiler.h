/*
 * LLVM's own time-trace profiler, of which each thread may have one. Its stack of open events is
 * private to LLVM: profiler_probe learns how it is laid out, and checks that.
 */
#ifndef LLVM_PROFILER_H
#define LLVM_PROFILER_H

#include <stdint.h>

#include "recorder/llvm/cxx_string.h"

#define PROFILER_INSTANCE "_ZN4llvm28getTimeTraceProfilerInstanceEv"
#define PROFILER_BEGIN "_ZN4llvm22timeTraceProfilerBeginENS_9StringRefES0_"
#define PROFILER_END "_ZN4llvm20timeTraceProfilerEndEv"

/* A layout is the distance in bytes between two entries of the stack, or one of these. */
enum {
	PROFILER_UNKNOWN = 0,
	PROFILER_POINTERS = 8, /* the stack holds pointers to its entries */
};

/* The profiler's first member. */
struct profiler_stack {
	const char *entries;
	uint32_t size, capacity;
};

/* The first members of an entry. */
struct profiler_entry {
	int64_t start, end;
	struct cxx_string name, detail;
};

/* Does the process export the profiler's functions? Call this first. */
bool profiler_find(void);
/* An address in the library that holds the profiler. */
const void *profiler_library(void);

/* This thread's, or NULL. */
extern const struct profiler_stack *(*profiler_stack)(void);
/* Gives this thread a profiler that keeps no event, unless it has one. */
void profiler_start(void);
void profiler_begin(const char *name, const char *detail);
void profiler_end(void);

/* Returns the layout. It may crash where that is unknown, so call it in a process of its own. */
unsigned profiler_probe(void);

static inline const struct profiler_entry *profiler_entry(const struct profiler_stack *stack,
							  unsigned layout, uint32_t index)
{
	const void *place = stack->entries + (size_t)index * layout;

	return layout == PROFILER_POINTERS ? *(const struct profiler_entry *const *)place : place;
}

#endif
