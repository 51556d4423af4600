/* Phases: the largest branches of the timer tree that hold at most half of the time. */
#ifndef NOISE_DRIFT_GROUPS_H
#define NOISE_DRIFT_GROUPS_H

#include "common/query/table.h"

#define DRIFT_GROUP_NONE 0

/*
 * A number for each row of `table`, equal within a drift_group and at most table_count(tree), for
 * the caller to free. `table` is `tree` itself, or its flat timers, each of which goes with the
 * drift_group where it is costliest.
 */
uint32_t *drift_groups_of(const struct table *table, const struct table *tree, enum metric metric);

#endif
