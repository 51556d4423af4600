/*
 * Another version of a compiler may rename a pass, or time something that was part of its parent.
 * Such timers change in a table, but their time has only moved.
 */
#ifndef EXPLAIN_MOVED_TIME_H
#define EXPLAIN_MOVED_TIME_H

#include "common/base/map.h"
#include "common/query/table.h"

/*
 * The labels of those timers in a joined tree, as the keys of a map for the caller to free. A timer
 * that one side lacks is among them unless the total changed, and it can account for much of that.
 */
struct map moved_time_find(const struct table *tree, struct measure measure, bool total_changed);

#endif
