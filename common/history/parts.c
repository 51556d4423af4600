#include "common/history/parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/median.h"
#include "common/format/layout.h"

/* A part is a signal if it has this share of the total on average, or the larger at some point. */
#define USUAL_SHARE 0.003
#define NOTABLE_SHARE 0.02

/* The amounts of one part at the points. */
struct part_series {
	double *amounts;
	double mean_share, most_share;
};

struct part_list {
	struct part_series *items;
	size_t count, capacity;
};

/* A part that a point does not list is taken to be just too small for that. */
static struct part_series new_part(const struct signals *signals)
{
	struct part_series part = { .amounts = xcalloc(signals->points, sizeof(double)) };

	for (size_t i = 0; i < signals->points; i++)
		part.amounts[i] = PART_LEAST_SHARE * signals->amounts[i];
	return part;
}

/* Empty unless every point is divided in this way. */
static struct part_list list_parts(const struct signals *signals, const struct history *history,
				   const size_t *points, enum division division, enum metric clock)
{
	struct part_list list = { 0 };
	struct map indexes = { 0 };

	for (size_t i = 0; i < signals->points; i++)
		if (history->points[points[i]].parts[division].items == NULL)
			return list;
	for (size_t i = 0; i < signals->points; i++) {
		const struct point_parts *parts = &history->points[points[i]].parts[division];

		for (const struct point_part *item = parts->items;
		     item < parts->items + parts->count; item++) {
			const double amount =
				(double)(clock == METRIC_CPU ? item->cpu : item->elapsed);
			const double share = amount / fmax(signals->amounts[i], 1);

			if (share < PART_LEAST_SHARE)
				continue;

			const uint32_t index =
				map_get_or_put(&indexes, item->label, (uint32_t)list.count);

			if (index >= list.count) {
				RESERVE(list.items, list.capacity, list.count + 1);
				list.items[list.count++] = new_part(signals);
			}

			struct part_series *part = &list.items[index];

			part->amounts[i] = amount;
			part->mean_share += share / (double)signals->points;
			part->most_share = fmax(part->most_share, share);
		}
	}
	map_free(&indexes);
	return list;
}

/*
 * The logarithm of how slow the machine was at each point: the median, over the large parts, of
 * their amount there against their own median. NULL if there are not two such parts.
 */
static double *find_slowness(const struct part_list *list, size_t points)
{
	double *ratios = xcalloc(points * list->count, sizeof(*ratios));
	double *slowness = xcalloc(points, sizeof(*slowness));
	size_t large = 0;

	for (const struct part_series *part = list->items; part < list->items + list->count;
	     part++) {
		if (part->mean_share < USUAL_SHARE)
			continue;
		memcpy(slowness, part->amounts, points * sizeof(*slowness));

		const double usual = median(slowness, points);

		for (size_t i = 0; i < points; i++)
			ratios[i * list->count + large] =
				log(fmax(part->amounts[i], 1) / fmax(usual, 1));
		large++;
	}
	for (size_t i = 0; large > 0 && i < points; i++)
		slowness[i] = median(&ratios[i * list->count], large);
	free(ratios);
	if (large >= 2)
		return slowness;
	free(slowness);
	return NULL;
}

static void add_parts(struct signals *signals, const struct history *history, const size_t *points,
		      enum division division, enum metric clock)
{
	struct part_list list = list_parts(signals, history, points, division, clock);
	double *slowness = list.count > 0 ? find_slowness(&list, signals->points) : NULL;

	for (size_t i = 0; i < list.count; i++) {
		const struct part_series *part = &list.items[i];

		if (slowness != NULL &&
		    (part->mean_share >= USUAL_SHARE || part->most_share >= NOTABLE_SHARE))
			signals_add_part(signals, part->amounts, slowness, division);
		free(part->amounts);
	}
	free(slowness);
	free(list.items);
}

/* The sum over a point's timers of their calls, or of a counter. */
static double count_work(const struct table *timers, struct measure measure)
{
	double sum = 0;

	for (uint32_t row = 0; row < table_count(timers); row++)
		sum += (double)table_value(timers, row, SIDE_A, measure).amount;
	return sum;
}

/* Unless some point lacks it. */
static void add_count(struct signals *signals, const struct history *history, const size_t *points,
		      struct measure measure)
{
	double *counts = xcalloc(signals->points, sizeof(*counts));
	bool everywhere = true;

	for (size_t i = 0; i < signals->points; i++) {
		counts[i] = count_work(history->points[points[i]].timers, measure);
		everywhere &= counts[i] > 0;
	}
	if (everywhere)
		signals_add_count(signals, counts);
	free(counts);
}

void parts_add_signals(struct signals *signals, const struct history *history, const size_t *points,
		       enum metric clock)
{
	const struct measure calls = { .metric = METRIC_CALLS };
	const struct measure size = { METRIC_COUNTER, label_get(LABEL_COUNTER, PT_COUNTER_SIZE),
				      .self = true };

	for (enum division division = 0; division < DIVISION_COUNT; division++)
		add_parts(signals, history, points, division, clock);
	if (signals->count > 1) {
		add_count(signals, history, points, calls);
		add_count(signals, history, points, size);
	}
}
