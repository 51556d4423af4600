/* Gives the time up to a compiler's death to the timer and function that it had open. */
#ifndef WATCH_OPEN_TIME_H
#define WATCH_OPEN_TIME_H

#include "common/tree/tree.h"

/*
 * `elapsed` is the time from the recorder's last entry to the death, and `process` holds the CPU
 * time of the whole process. The tree is of its only unit. With several threads open, their time
 * stays unknown.
 */
void open_time_add(struct tree *tree, int64_t elapsed, const struct figures *process);

#endif
