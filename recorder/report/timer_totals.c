#include "recorder/report/timer_totals.h"

#include <stdlib.h>

struct timer_total *timer_totals_by_path(const struct node_list *list)
{
	struct timer_total *rows = calloc(list->length + 1, sizeof(*rows));

	if (rows == NULL)
		return NULL;
	rows[0].end = 1;
	for (uint32_t i = 0; i < list->length; i++) {
		const struct pt_node *node = &list->nodes[i];
		uint32_t parent = i > 0 ? i - 1 : 0;

		while (parent > 0 && rows[parent].depth >= node->depth)
			parent = rows[parent].parent;
		rows[i] = (struct timer_total){ node->id, node->depth, parent,
						i + 1,	  node->self,  node->self };
	}
	for (size_t i = list->length; i-- > 1;) {
		struct timer_total *parent = &rows[rows[i].parent];

		figures_add_cost(&parent->total, &rows[i].total);
		if (rows[i].end > parent->end)
			parent->end = rows[i].end;
	}
	return rows;
}

static int by_timer_then_order(const void *left, const void *right)
{
	const struct timer_total *a = left, *b = right;

	if (a->timer != b->timer)
		return a->timer < b->timer ? -1 : 1;
	return (a->parent > b->parent) - (a->parent < b->parent);
}

struct timer_total *timer_totals_by_name(const struct timer_total *paths, size_t *count)
{
	const uint32_t length = paths[0].end;
	struct timer_total *rows = malloc(length * sizeof(*rows));

	*count = 0;
	if (rows == NULL)
		return NULL;
	for (uint32_t i = 0; i < length; i++) {
		rows[i] = paths[i];
		rows[i].parent = i; /* here: its own place in preorder */
	}
	rows[0].total = paths[0].self;
	qsort(rows, length, sizeof(*rows), by_timer_then_order);
	for (uint32_t i = 0; i < length; i++) {
		struct timer_total *sum = *count > 0 ? &rows[*count - 1] : NULL;

		if (sum == NULL || sum->timer != rows[i].timer) {
			rows[(*count)++] = rows[i];
			continue;
		}
		figures_add(&sum->self, &rows[i].self);
		figures_add_calls(&sum->total, &rows[i].total);
		if (rows[i].parent >= sum->end) { /* not inside an earlier entry of the timer */
			figures_add_cost(&sum->total, &rows[i].total);
			sum->end = rows[i].end;
		}
	}
	return rows;
}
