#include "common/compare/explain/moved_time.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/compare/match/candidates.h"

#define LEAST_SHARE 0.2

/*
 * Time moves within a family: a timer that both sides have, and the one-sided timers below it.
 * A family is kept at the index of that timer.
 */
struct timer {
	label_id label;
	unsigned sides;
	double change;	       /* of its self time, wherever it runs */
	double moved;	       /* the part of that which its families make up for */
	double added, removed; /* the self time of its one-sided timers, by sign; both positive */
};

struct timers {
	struct map indexes; /* by label; index 0 is the root */
	struct timer *items;
	uint32_t *of_row, *family_of_row;
};

static double self_change(const struct table *tree, uint32_t row, struct measure measure)
{
	measure.self = true;
	return table_key(tree, row).aside ? 0 : (double)table_change(tree, row, measure).amount;
}

static void list_timers(struct timers *timers, const struct table *tree, struct measure measure)
{
	for (uint32_t row = 0; row < table_count(tree); row++) {
		const label_id label = table_key(tree, row).label;
		const uint32_t next = (uint32_t)timers->indexes.count + 1;

		/* The time outside all timers is the self time of the root. */
		timers->of_row[row] = label_kind(label) == LABEL_REMAINDER
					      ? 0
					      : map_get_or_put(&timers->indexes, label, next);

		struct timer *timer = &timers->items[timers->of_row[row]];

		timer->label = label;
		timer->change += self_change(tree, row, measure);
		for (enum side side = SIDE_A; side <= SIDE_B; side++)
			timer->sides |= table_figures(tree, row, side, false) ? ON_SIDE(side) : 0;
	}
	timers->items[0].sides = ON_BOTH_SIDES;
}

static void find_families(struct timers *timers, const struct table *tree, struct measure measure)
{
	for (uint32_t row = 0; row < table_count(tree); row++) {
		const uint32_t parent = table_key(tree, row).parent;
		const double change = self_change(tree, row, measure);

		timers->family_of_row[row] = timers->of_row[row];
		if (timers->items[timers->of_row[row]].sides == ON_BOTH_SIDES)
			continue;
		timers->family_of_row[row] = parent == ROW_NONE ? 0 : timers->family_of_row[parent];
		timers->items[timers->family_of_row[row]].added += fmax(change, 0);
		timers->items[timers->family_of_row[row]].removed += fmax(-change, 0);
	}
}

/* One-sided timers make up for each other first, and then for the self time of their parent. */
static void share_out(struct timers *timers, const struct table *tree, struct measure measure)
{
	for (uint32_t row = 0; row < table_count(tree); row++) {
		const struct timer *family = &timers->items[timers->family_of_row[row]];
		const double change = self_change(tree, row, measure);
		const double own = change > 0 ? family->added : family->removed;
		const double opposite = change > 0 ? family->removed + fmax(-family->change, 0)
						   : family->added + fmax(family->change, 0);

		if (timers->family_of_row[row] != timers->of_row[row] && change != 0)
			timers->items[timers->of_row[row]].moved +=
				fabs(change) * fmin(1, opposite / own);
	}
	for (size_t i = 0; i <= timers->indexes.count; i++) {
		struct timer *timer = &timers->items[i];

		if (timer->change * (timer->added - timer->removed) < 0)
			timer->moved = fabs(timer->added - timer->removed);
	}
}

struct map moved_time_find(const struct table *tree, struct measure measure, bool total_changed)
{
	const double total = fabs((double)table_change(tree, TABLE_TOTAL, measure).amount);
	const double least = total_changed ? LEAST_SHARE * total : INFINITY;
	const size_t rows = table_count(tree);
	struct timers timers = { .items = xcalloc(rows + 1, sizeof(struct timer)),
				 .of_row = xcalloc(rows, sizeof(uint32_t)),
				 .family_of_row = xcalloc(rows, sizeof(uint32_t)) };
	struct map moved = { 0 };

	list_timers(&timers, tree, measure);
	find_families(&timers, tree, measure);
	share_out(&timers, tree, measure);
	for (size_t i = 0; i <= timers.indexes.count; i++)
		if (timers.items[i].moved > fabs(timers.items[i].change) / 2 ||
		    (timers.items[i].sides != ON_BOTH_SIDES &&
		     fabs(timers.items[i].change) < least))
			map_put(&moved, timers.items[i].label, 0);
	map_free(&timers.indexes);
	free(timers.items);
	free(timers.of_row);
	free(timers.family_of_row);
	return moved;
}
