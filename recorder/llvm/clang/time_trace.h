/* Where the hook cannot record a compile itself, it has Clang write its time trace for ptview. */
#ifndef LLVM_TIME_TRACE_H
#define LLVM_TIME_TRACE_H

#include "recorder/llvm/clang/arguments.h"

/* What keeps this compile from being recorded so, with the remedy; or NULL. */
const char *time_trace_obstacle(const struct arguments *arguments);
/*
 * May start the compiler again, which then comes back here. `why` is told to the user, unless it
 * is NULL.
 */
void time_trace_use(const struct arguments *arguments, const char *why);

#endif
