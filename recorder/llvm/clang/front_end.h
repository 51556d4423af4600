/*
 * Records the events of Clang's front end, by taking the place of the profiler's functions. That
 * is cheaper than the mirror, as most details need not be built. Only one thread is recorded.
 */
#ifndef LLVM_FRONT_END_H
#define LLVM_FRONT_END_H

#include <stdbool.h>

/* Starts the mirror too, and opens ExecuteCompiler. `on_end` is called when that has ended. */
bool front_end_start(void (*on_end)(void));
/* Has every event that began also ended? */
bool front_end_is_idle(void);
/* If the compile has not ended, leaves the trace as it stands and returns true. */
bool front_end_crash(void);

#endif
