#include "common/history/levels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/alloc.h"

#define LEAST_CREEP_POINTS 8
/* Creep must be this many times the least shift, and clear of the noise by this many times more. */
#define CREEP_FACTOR 1.7
/* A point is typical if it lies within this fraction of the change from its level. */
#define TYPICAL_SHARE 0.2
#define FAR_DEVIATIONS 4

/* The levels at both ends of a stretch, each from the points near it. */
static void end_levels(const double *amounts, size_t first, size_t end, double slope,
		       struct level ends[2])
{
	const size_t near = MIN(EVIDENCE_WINDOW, slope != 0 ? (end - first) / 2 : end - first);

	ends[0] = evidence_level(amounts, first, first + near, slope, first);
	ends[1] = evidence_level(amounts, end - near, end, slope, end - 1);

	double least = INFINITY, most = 0;

	/* A slope of logarithms can lead far beyond every point, above all from a level near 0. */
	for (size_t at = first; at < end; at++) {
		least = fmin(least, amounts[at]);
		most = fmax(most, amounts[at]);
	}
	for (size_t side = 0; side < 2; side++)
		ends[side].amount = fmax(least, fmin(ends[side].amount, most));
}

/* The logarithm by which the stretch creeps from point to point, or 0. */
static double find_creep(const struct signals *signals, struct level_limits limits,
			 struct level_change *creep)
{
	const size_t first = creep->from, end = creep->at + 1;
	const size_t near = MIN(EVIDENCE_WINDOW, (end - first) / 2);

	if (end - first < LEAST_CREEP_POINTS)
		return 0;

	const struct level early = evidence_level(signals->amounts, first, first + near, 0, 0);
	const struct level late = evidence_level(signals->amounts, end - near, end, 0, 0);
	const double slope = evidence_rise(early, late) / (double)(end - first - near);
	const struct evidence evidence = evidence_weigh(signals, first, 0, end);
	const bool borne_out = evidence.moved >= limits.fraction;
	struct level ends[2];

	end_levels(signals->amounts, first, end, slope, ends);
	creep->alike = !borne_out && signals->count > 1;
	limits.fraction *= CREEP_FACTOR;
	if (!evidence_is_large(ends[0], ends[1], limits) ||
	    fabs(late.amount - early.amount) < limits.amount ||
	    (signals->is_row && evidence.own < EVIDENCE_VERY_STRONG))
		return 0;

	/* The slope through n points has an error of the noise over the root of n / 12. */
	const double deviations = fabs(evidence_rise(ends[0], ends[1])) *
				  sqrt((double)(end - first) / 12) / signals->items[0].noise;

	if (!borne_out &&
	    (deviations < FAR_DEVIATIONS || !evidence_is_clear(ends[0], ends[1], CREEP_FACTOR)))
		return 0;
	return slope;
}

static void add_change(struct levels *levels, struct level_change change)
{
	RESERVE(levels->changes, levels->capacity, levels->count + 1);
	levels->changes[levels->count++] = change;
}

/* Fits the points between two shifts. */
static void fit_stretch(struct levels *levels, const struct signals *signals,
			struct level_limits limits, size_t first, size_t end)
{
	struct level_change creep = { true, first, end - 1, end - 1, .latest = end - 1 };
	const double slope = find_creep(signals, limits, &creep);
	struct level ends[2];

	end_levels(signals->amounts, first, end, slope, ends);
	for (size_t at = first; at < end; at++)
		levels->fitted[at] = ends[0].amount + (ends[1].amount - ends[0].amount) *
							      (double)(at - first) /
							      fmax((double)(end - first - 1), 1);
	if (slope != 0)
		add_change(levels, creep);
}

/* Does creep end or begin at the shift? */
static bool meets_creep(const struct levels *levels, const struct level_shift *shift)
{
	for (size_t i = 0; i < levels->count; i++)
		if (levels->changes[i].creep && (levels->changes[i].at + 1 == shift->at ||
						 levels->changes[i].from == shift->at))
			return true;
	return false;
}

/*
 * If the machine was slow for all the points on one side of a shift, the levels give the wrong
 * size. The parts that did not move give the right one, unless they crept. No level is raised.
 */
static void correct_levels(struct levels *levels, const struct shifts *shifts, size_t points)
{
	const struct level_shift *next = shifts->items;
	double factor = 1, highest = 1;

	for (size_t at = 0; at < points; at++) {
		if (next < shifts->items + shifts->count && next->at == at) {
			factor *= meets_creep(levels, next) ? 1 : next->correction;
			next++;
		}
		levels->fitted[at] *= factor;
		highest = fmax(highest, factor);
	}
	for (size_t at = 0; at < points; at++)
		levels->fitted[at] /= highest;
}

/* The nearest point to `start`, towards `stop`, that is close to `level`; or else the closest. */
static size_t typical_point(const double *amounts, size_t start, size_t stop, double level,
			    double change)
{
	size_t best = start;

	for (size_t tried = 0; tried < EVIDENCE_WINDOW; tried++) {
		const size_t at = start < stop ? start + tried : start - tried;

		if (fabs(amounts[at] - level) < fabs(amounts[best] - level))
			best = at;
		if (at == stop || fabs(amounts[best] - level) <= TYPICAL_SHARE * fabs(change))
			break;
	}
	return best;
}

/* If one side has only slow runs, the other's is chosen to be as slow. */
static void choose_typical(struct level_change *change, const double *amounts,
			   const size_t stops[2])
{
	const size_t starts[2] = { change->from, change->at };
	const double ends[2] = { change->before, change->after };
	const double size = ends[1] - ends[0];
	double slower[2];

	/* The ends themselves will do if their difference is near enough to that of the levels. */
	memcpy(change->typical, starts, sizeof(starts));
	if (fabs(amounts[change->at] - amounts[change->from] - size) <=
	    2 * TYPICAL_SHARE * fabs(size))
		return;
	for (size_t side = 0; side < 2; side++) {
		change->typical[side] =
			typical_point(amounts, starts[side], stops[side], ends[side], size);
		slower[side] = ends[side] > 0 ? amounts[change->typical[side]] / ends[side] : 1;
	}

	const size_t fast = slower[1] < slower[0];

	change->typical[fast] =
		typical_point(amounts, starts[fast], stops[fast], ends[fast] * slower[!fast], size);
}

static void size_changes(struct levels *levels, const struct signals *signals,
			 const struct shifts *shifts)
{
	for (size_t i = 0, next = 0; i < levels->count; i++) {
		struct level_change *change = &levels->changes[i];
		const size_t middle = (change->from + change->at) / 2;
		size_t stops[2] = { middle, middle + 1 };

		if (!change->creep) {
			stops[0] = next > 0 ? shifts->items[next - 1].at : 0;
			next++;
			stops[1] =
				(next < shifts->count ? shifts->items[next].at : signals->points) -
				1;
		}
		change->before = levels->fitted[change->from];
		change->after = levels->fitted[change->at];
		choose_typical(change, signals->amounts, stops);
	}
}

struct levels levels_find(const struct signals *signals, struct level_limits limits)
{
	const size_t points = signals->points;
	const struct shifts shifts = shifts_find(signals, limits);
	struct levels levels = { .fitted = xcalloc(points, sizeof(double)),
				 .noise = signals->items[0].noise };
	size_t first = 0;

	for (const struct level_shift *shift = shifts.items; shift < shifts.items + shifts.count;
	     shift++) {
		fit_stretch(&levels, signals, limits, first, shift->at);
		add_change(&levels,
			   (struct level_change){ false, shift->at - 1, shift->at, shift->earliest,
						  shift->latest, .alike = shift->alike });
		first = shift->at;
	}
	fit_stretch(&levels, signals, limits, first, points);
	correct_levels(&levels, &shifts, points);
	size_changes(&levels, signals, &shifts);
	free(shifts.items);
	if (points < SHIFTS_POINTS_NEEDED) /* too few for a level */
		memcpy(levels.fitted, signals->amounts, points * sizeof(*levels.fitted));
	levels.first = levels.fitted[0];
	levels.last = levels.fitted[points - 1];
	levels.last_is_odd = points >= SHIFTS_POINTS_NEEDED &&
			     fabs(signals->amounts[points - 1] - levels.last) >
				     levels.last * fmax(FAR_DEVIATIONS * levels.noise,
							CREEP_FACTOR * limits.fraction);
	return levels;
}

void levels_free(struct levels *levels)
{
	free(levels->changes);
	free(levels->fitted);
	*levels = (struct levels){ 0 };
}

const struct level_change *levels_largest(const struct levels *levels)
{
	const struct level_change *largest = NULL;

	for (size_t i = 0; i < levels->count; i++)
		if (largest == NULL || fabs(levels->changes[i].after - levels->changes[i].before) >
					       fabs(largest->after - largest->before))
			largest = &levels->changes[i];
	return largest;
}
