/* Finds why two sides cannot be held against a limit, whatever their figures are. */
#ifndef COMPARE_GATE_OBSTACLE_H
#define COMPARE_GATE_OBSTACLE_H

#include "common/compare/comparison.h"

/* `table` is the comparison within `scope`. Returns a raw line for the caller to free, or NULL. */
char *gate_obstacle(struct comparison *comparison, const struct scope *scope,
		    const struct table *table, struct measure measure);
/* Is some of a side's total missing, as that of an unfinished unit is? */
bool gate_obstacle_is_incomplete(struct comparison *comparison, const struct table *table,
				 struct measure measure, enum side side);

#endif
