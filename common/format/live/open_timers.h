/* Writes what a dead writer had open into its trace, before the side file is removed. */
#ifndef LIVE_OPEN_TIMERS_H
#define LIVE_OPEN_TIMERS_H

#include "common/format/live/live_tail.h"

/*
 * Fills an empty buffer with one PT_TAG_OPEN chunk for each of the tail's stacks. The names are
 * read from the descriptor `trace`, which must already end with the tail's own chunks.
 */
void open_timers_put(int trace, const struct live_tail *tail, struct pt_buffer *buffer);

#endif
