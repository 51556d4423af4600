/* Names the compiles of a build that failed, and those that ran but gave no unit. */
#ifndef RECORD_LOSSES_H
#define RECORD_LOSSES_H

#include "tui/record/compiles.h"

/*
 * After compiles_match. Marks the trial compiles too, which are no loss. `last_resort` is the
 * reason for a compile that nothing else explains.
 */
void losses_find(struct watched_set *set, const struct compile *compiles, size_t count,
		 const struct untouched_list *notes, const char *last_resort);

#endif
