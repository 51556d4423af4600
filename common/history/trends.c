#include "common/history/trends.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/median.h"
#include "common/format/layout.h"

/* The least change of a total, and of a row: as a fraction of it, and of the total. */
#define LEAST_TOTAL_CHANGE 0.03
#define LEAST_ROW_CHANGE 0.1
#define LEAST_ROW_SHARE 0.002
/* A part is a signal if it has this share of the total on average, or the larger at some point. */
#define USUAL_SHARE 0.003
#define NOTABLE_SHARE 0.02

/* What some amounts are the figures of. */
enum extent {
	OF_WHOLE, /* the whole traces' time, whose parts and counts are evidence too */
	OF_SCOPE,
	OF_ROW,
};

/* The points at which a figure is known, and its amounts there. */
struct known {
	size_t *points;
	double *amounts;
	bool *whole_shifts;
	size_t count;
};

struct judging {
	struct series *series;
	double *pace; /* by point: how many times its level the whole trace took; else 1 */
	/* By point: the factor by which that level has moved since the first, with no change shown.
	 */
	double *drift;
	bool *whole_shifts; /* by point */
};

static struct known known_of(const double *amounts, const struct judging *judging)
{
	const size_t count = judging->series->history->count;
	struct known known = { xcalloc(count, sizeof(size_t)), xcalloc(count, sizeof(double)),
			       xcalloc(count, sizeof(bool)), 0 };

	for (size_t i = 0; i < count; i++) {
		if (isnan(amounts[i]))
			continue;
		known.points[known.count] = i;
		known.whole_shifts[known.count] = judging->whole_shifts[i];
		known.amounts[known.count++] = amounts[i] / judging->pace[i] / judging->drift[i];
	}
	return known;
}

static void known_free(struct known *known)
{
	free(known->points);
	free(known->amounts);
	free(known->whole_shifts);
}

/* The amounts of one part at the known points. */
struct part_series {
	double *amounts;
	double mean_share, most_share;
};

struct part_list {
	struct part_series *items;
	size_t count, capacity;
};

/* A part that a point does not list is taken to be just too small for that. */
static struct part_series new_part(const struct known *known)
{
	struct part_series part = { .amounts = xcalloc(known->count, sizeof(double)) };

	for (size_t i = 0; i < known->count; i++)
		part.amounts[i] = PART_LEAST_SHARE * known->amounts[i];
	return part;
}

/* Empty unless every point is divided in this way. */
static struct part_list list_parts(const struct history *history, const struct known *known,
				   enum division division, enum metric clock)
{
	struct part_list list = { 0 };
	struct map indexes = { 0 };

	for (size_t i = 0; i < known->count; i++)
		if (history->points[known->points[i]].parts[division].items == NULL)
			return list;
	for (size_t i = 0; i < known->count; i++) {
		const struct point_parts *parts =
			&history->points[known->points[i]].parts[division];

		for (const struct point_part *item = parts->items;
		     item < parts->items + parts->count; item++) {
			const double amount =
				(double)(clock == METRIC_CPU ? item->cpu : item->elapsed);
			const double share = amount / fmax(known->amounts[i], 1);

			if (share < PART_LEAST_SHARE)
				continue;

			const uint32_t index =
				map_get_or_put(&indexes, item->label, (uint32_t)list.count);

			if (index >= list.count) {
				RESERVE(list.items, list.capacity, list.count + 1);
				list.items[list.count++] = new_part(known);
			}

			struct part_series *part = &list.items[index];

			part->amounts[i] = amount;
			part->mean_share += share / (double)known->count;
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

static void add_parts(struct signals *signals, const struct history *history,
		      const struct known *known, enum division division, enum metric clock)
{
	struct part_list list = list_parts(history, known, division, clock);
	double *slowness = list.count > 0 ? find_slowness(&list, known->count) : NULL;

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
static void add_count(struct signals *signals, const struct history *history,
		      const struct known *known, struct measure measure)
{
	double *counts = xcalloc(known->count, sizeof(*counts));
	bool everywhere = true;

	for (size_t i = 0; i < known->count; i++) {
		counts[i] = count_work(history->points[known->points[i]].timers, measure);
		everywhere &= counts[i] > 0;
	}
	if (everywhere)
		signals_add_count(signals, counts);
	free(counts);
}

static void add_evidence(struct signals *signals, const struct series *series,
			 const struct known *known)
{
	const struct measure calls = { .metric = METRIC_CALLS };
	const struct measure size = { METRIC_COUNTER, label_get(LABEL_COUNTER, PT_COUNTER_SIZE),
				      .self = true };

	for (enum division division = 0; division < DIVISION_COUNT; division++)
		add_parts(signals, series->history, known, division, series->measure.metric);
	if (signals->count > 1) {
		add_count(signals, series->history, known, calls);
		add_count(signals, series->history, known, size);
	}
}

/* The levels of the known points, as those of all points. */
static struct levels spread_levels(struct levels levels, const struct known *known, size_t count)
{
	double *fitted = xcalloc(count, sizeof(*fitted));

	for (size_t i = 0, at = 0; i < count; i++)
		fitted[i] = at < known->count && known->points[at] == i ? levels.fitted[at++] : NAN;
	free(levels.fitted);
	levels.fitted = fitted;
	for (struct level_change *change = levels.changes; change < levels.changes + levels.count;
	     change++) {
		/* A shift may have come with any of the points that are left out before it. */
		change->earliest = known->points[change->earliest - 1] + 1;
		change->latest = known->points[change->latest];
		change->from = known->points[change->from];
		change->at = known->points[change->at];
		change->typical[SIDE_A] = known->points[change->typical[SIDE_A]];
		change->typical[SIDE_B] = known->points[change->typical[SIDE_B]];
	}
	return levels;
}

/* Every row shares the drift of the whole. It is no evidence, but it belongs in their levels. */
static void restore_drift(struct levels *levels, const struct known *known, const double *drift)
{
	for (size_t i = 0; i < known->count; i++)
		levels->fitted[i] *= drift[known->points[i]];
	for (size_t i = 0; i < levels->count; i++) {
		levels->changes[i].before = levels->fitted[levels->changes[i].from];
		levels->changes[i].after = levels->fitted[levels->changes[i].at];
	}
	levels->first = levels->fitted[0];
	levels->last = levels->fitted[known->count - 1];
}

static struct levels find_levels(const struct judging *judging, const double *amounts,
				 struct level_limits limits, enum extent extent)
{
	const struct history *history = judging->series->history;
	struct known known = known_of(amounts, judging);
	struct levels levels = { .first = NAN, .last = NAN };

	if (known.count > 0) {
		struct signals signals = signals_of(known.amounts, known.count, limits.amount);

		signals.whole_shifts = known.whole_shifts;
		signals.is_row = extent == OF_ROW;
		if (extent == OF_WHOLE)
			add_evidence(&signals, judging->series, &known);
		levels = levels_find(&signals, limits);
		restore_drift(&levels, &known, judging->drift);
		signals_free(&signals);
	}
	levels = spread_levels(levels, &known, history->count);
	known_free(&known);
	return levels;
}

static void find_drift(const struct levels *whole, size_t points, double *drift)
{
	const struct level_change *change = whole->changes, *end = whole->changes + whole->count;
	double factor = 1, level = 0;

	for (size_t i = 0; i < points; i++) {
		while (change < end && change->at < i)
			change++;
		if (whole->fitted[i] > 0) {
			if (level > 0 && (change == end || i <= change->from))
				factor *= whole->fitted[i] / level;
			level = whole->fitted[i];
		}
		drift[i] = factor;
	}
}

/* Judges the whole traces, which tells how slow the machine was at each point. */
static struct levels find_pace(struct judging *judging)
{
	const struct history *history = judging->series->history;
	const struct measure clock = { .metric = judging->series->measure.metric };
	double *amounts = xcalloc(history->count, sizeof(*amounts));

	for (size_t i = 0; i < history->count; i++) {
		const struct point *point = &history->points[i];
		const struct value value =
			point->skipped == NULL
				? table_value(point->timers, TABLE_TOTAL, SIDE_A, clock)
				: (struct value){ 0 };

		amounts[i] = value.known ? (double)value.amount : NAN;
	}

	const struct levels levels = find_levels(
		judging, amounts, (struct level_limits){ LEAST_TOTAL_CHANGE, 0 }, OF_WHOLE);

	for (size_t i = 0; i < history->count; i++)
		if (amounts[i] > 0 && levels.fitted[i] > 0)
			judging->pace[i] = amounts[i] / levels.fitted[i];
	for (size_t i = 0; i < levels.count; i++)
		judging->whole_shifts[levels.changes[i].at] |= !levels.changes[i].creep;
	find_drift(&levels, history->count, judging->drift);
	free(amounts);
	return levels;
}

static void judge_row(void *context, unsigned worker, size_t index)
{
	const struct judging *judging = context;
	const struct levels *total = &judging->series->total.levels;
	struct series_row *row = &judging->series->rows[index];
	const struct level_limits limits = {
		LEAST_ROW_CHANGE, LEAST_ROW_SHARE * fmax(fmax(total->first, total->last), 0)
	};

	(void)worker;
	row->levels = find_levels(judging, row->amounts, limits, OF_ROW);
}

bool trends_find(struct series *series, const struct progress *progress)
{
	const size_t points = series->history->count;
	const enum metric metric = series->measure.metric;
	struct judging judging = { series, xcalloc(points, sizeof(double)),
				   xcalloc(points, sizeof(double)), xcalloc(points, sizeof(bool)) };

	for (size_t i = 0; i < points; i++)
		judging.pace[i] = judging.drift[i] = 1;
	if (metric == METRIC_ELAPSED || metric == METRIC_CPU)
		series->total.levels = find_pace(&judging);
	if (series->total.levels.fitted == NULL || series->query.by == LABEL_STEP ||
	    !scope_is_whole(&series->query.scope)) {
		levels_free(&series->total.levels);
		series->total.levels =
			find_levels(&judging, series->total.amounts,
				    (struct level_limits){ LEAST_TOTAL_CHANGE, 0 }, OF_SCOPE);
	}

	const bool done = parallel_for(series->count, judge_row, &judging, progress);

	free(judging.pace);
	free(judging.drift);
	free(judging.whole_shifts);
	return done;
}
