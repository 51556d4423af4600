/*
 * A drift group is a branch of the timer tree whose rows are assumed to drift together. The groups
 * are the largest branches that hold at most half of the time.
 */
#ifndef NOISE_DRIFT_GROUPS_H
#define NOISE_DRIFT_GROUPS_H

#include "common/query/table.h"

#define DRIFT_GROUP_NONE 0

/*
 * The number of the group of each row of `table`, for the caller to free. `table` is either `tree`
 * or the flat list of its timers. A timer of that list belongs to the group in which it costs most.
 */
uint32_t *drift_groups_of(const struct table *table, const struct table *tree, enum metric metric);

#endif
