/* Total and self figures of a list of timers, by path and by name. */
#ifndef REPORT_TIMER_TOTALS_H
#define REPORT_TIMER_TOTALS_H

#include "recorder/base/summary.h"

struct timer_total {
	uint32_t timer;		     /* 0 for the time outside every timer */
	uint32_t depth, parent, end; /* by path: the subtree is the rows up to `end` */
	struct figures total, self;
};

/* Rows in preorder, one for each node of the list; from malloc. NULL if out of memory. */
struct timer_total *timer_totals_by_path(const struct node_list *list);
/* A row for each timer, counted once under recursion; from malloc. NULL if out of memory. */
struct timer_total *timer_totals_by_name(const struct timer_total *paths, size_t *count);

#endif
