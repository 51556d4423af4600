/* Tells whether this thread has worked for some time, with few system calls. */
#ifndef LLVM_STOPWATCH_H
#define LLVM_STOPWATCH_H

#include <stdbool.h>
#include <stdint.h>

#define STOPWATCH_COSTLY_NS 1000000

/* A zeroed struct is not running. */
struct stopwatch {
	int64_t started_ns;
	int64_t cpu_ns; /* the thread's CPU time at the start, or a little more */
};

void stopwatch_start(struct stopwatch *watch);
/* Has the thread used STOPWATCH_COSTLY_NS of CPU time since the start? Waiting does not count. */
bool stopwatch_is_costly(struct stopwatch *watch);

#endif
