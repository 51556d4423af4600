#include "common/history/trends.h"

#include <math.h>
#include <stdlib.h>

#include "common/history/parts.h"

/* The least change of a total, and of a row: as a fraction of it, and of the total. */
#define LEAST_TOTAL_CHANGE 0.03
#define LEAST_ROW_CHANGE 0.1
#define LEAST_ROW_SHARE 0.002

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
	double *pace;	/* by point: how many times its level the whole trace took; else 1 */
	double *wander; /* by point: how far that level moved with no change shown, as a factor */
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
		known.amounts[known.count++] = amounts[i] / judging->pace[i] / judging->wander[i];
	}
	return known;
}

static void known_free(struct known *known)
{
	free(known->points);
	free(known->amounts);
	free(known->whole_shifts);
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

/* Every row shares the wander of the whole. It is no evidence, but it belongs in their levels. */
static void restore_wander(struct levels *levels, const struct known *known, const double *wander)
{
	for (size_t i = 0; i < known->count; i++)
		levels->fitted[i] *= wander[known->points[i]];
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
			parts_add_signals(&signals, history, known.points,
					  judging->series->measure.metric);
		levels = levels_find(&signals, limits);
		restore_wander(&levels, &known, judging->wander);
		signals_free(&signals);
	}
	levels = spread_levels(levels, &known, history->count);
	known_free(&known);
	return levels;
}

static void find_wander(const struct levels *whole, size_t points, double *wander)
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
		wander[i] = factor;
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
	find_wander(&levels, history->count, judging->wander);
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
		judging.pace[i] = judging.wander[i] = 1;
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
	free(judging.wander);
	free(judging.whole_shifts);
	return done;
}
