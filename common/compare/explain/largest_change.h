/* Follows the largest change down through timers to the function and the unit. */
#ifndef EXPLAIN_LARGEST_CHANGE_H
#define EXPLAIN_LARGEST_CHANGE_H

#include "common/compare/explain/explain.h"

struct trail {
	label_id *path; /* timers from the top of the tree, fit for scope.path */
	size_t path_length;
	int64_t change;	      /* of the last of them */
	struct cause subject; /* the function, header or template within that path */
	struct cause unit;    /* within both */
};

/*
 * The child of `row` (TABLE_TOTAL: the row at the top) that holds most of its change. ROW_NONE
 * where the trail ends: nothing changed below, or the row's own change is larger.
 */
uint32_t largest_change_child(const struct table *table, uint32_t row, struct measure measure);

/* The whole trail within `scope`, which may be NULL. Reads full trees. NULL if cancelled. */
struct trail *trail_follow(struct comparison *comparison, const struct scope *scope,
			   struct measure measure, const struct progress *progress);
void trail_free(struct trail *trail);

#endif
