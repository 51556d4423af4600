/* Clang's own time trace lacks the start and the end of its process, which ptview's hook times. */
#ifndef COMPARE_STARTUP_H
#define COMPARE_STARTUP_H

#include "common/compare/comparison.h"

/*
 * A line for the caller to free, if that alone puts time in one side of `timers`, a joined table of
 * timers. Otherwise NULL.
 */
char *startup_describe_gap(const struct comparison *comparison, const struct table *timers);

#endif
