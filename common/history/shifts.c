#include "common/history/shifts.h"

#include <math.h>
#include <sys/param.h>

#include "common/base/alloc.h"

/* At one level: one slow run is no shift. */
#define LEAST_POINTS (SHIFTS_POINTS_NEEDED / 2)
/*
 * A busy spell looks like a shift that no part bears out. Such a shift needs this many slow points,
 * and as many again for each sign that the machine has such spells, up to the most.
 */
#define SPELL_POINTS 3
#define MOST_SPELL_POINTS 10
/* Of a shift in the same work, the parts that moved must hold this much to bear it out. */
#define EXPLAINED_SHARE 0.5
/* Across half as many points, a jump keeps all of its rise, and a slope half. */
#define ABRUPT_SHARE 0.8
/* In the placing of a shift, costs are those of a normal distribution, in natural logarithms. */
#define VOTING_GAIN 9
#define LEAST_QUIET 0.2
#define MOST_COST 6.0 /* of one odd value */
#define DOUBT_COST 2  /* a place that costs no more than this above the best is possible too */

struct search {
	const struct signals *signals;
	struct level_limits limits;
	struct shifts shifts;
};

static size_t window_first(size_t first, size_t at)
{
	return at - MIN(at - first, EVIDENCE_WINDOW);
}

static size_t window_end(size_t at, size_t end)
{
	return MIN(end, at + EVIDENCE_WINDOW);
}

static bool whole_shifts_at(const struct signals *signals, size_t at)
{
	return signals->whole_shifts != NULL && signals->whole_shifts[at];
}

/* Cuts wherever any signal seems to jump. Many such cuts are dropped again. */
static void propose(struct search *search, size_t first, size_t end)
{
	const struct signals *signals = search->signals;
	double best_score = 0;
	size_t best = 0;

	for (size_t at = first + LEAST_POINTS; at + LEAST_POINTS <= end; at++) {
		const size_t from = window_first(first, at), to = window_end(at, end);
		const double surprise =
			signals->count == 1 ? evidence_surprise(signals->amounts, from, at, to) : 0;
		double score = MAX(0, surprise - EVIDENCE_SURPRISING);

		for (size_t i = 0; i < signals->count; i++) {
			const struct movement jump =
				signal_quick_jump(&signals->items[i], from, at, to);

			score += MAX(0, jump.gain - EVIDENCE_STRONG);
		}
		if (score > best_score) {
			best_score = score;
			best = at;
		}
	}
	if (best == 0)
		return;
	propose(search, first, best);
	search->shifts.items[search->shifts.count++].at = best;
	propose(search, best, end);
}

/* Of the whole, a slow value is likely enough, but a fast one is not. */
static double misfit(double distance, bool of_whole)
{
	const double cost = distance * distance / 2;

	if (!of_whole)
		return fmin(cost, MOST_COST);
	return distance > 0 ? 2 * log1p(cost / 2) : fmin(cost, 2 * MOST_COST);
}

/* The noise of the whole without its slow runs, in units of all its noise. */
static double quiet_noise(const struct signals *signals, size_t first, size_t at, size_t end)
{
	const size_t bounds[] = { first, at, end };
	double sum = 0;

	for (size_t side = 0; side < 2; side++)
		sum += (double)(bounds[side + 1] - bounds[side]) *
		       evidence_rise(evidence_level(signals->amounts, bounds[side],
						    bounds[side + 1], 0, 0),
				     (struct level){ .amount = evidence_middle(signals->amounts,
									       bounds[side],
									       bounds[side + 1]) });
	return fmin(fmax(sum / (double)(end - first) / signals->items[0].noise, LEAST_QUIET), 1);
}

/* Adds one signal's cost of each place to `costs`, if it tells the two levels apart. */
static void vote(const struct signals *signals, size_t index, size_t first, size_t at, size_t end,
		 double *costs)
{
	const struct signal *signal = &signals->items[index];
	const double unit = index == 0 ? quiet_noise(signals, first, at, end) : 1;
	double cost = 0;

	if (index > 0 && signal_quick_jump(signal, first, at, end).gain < VOTING_GAIN)
		return;

	const double before = evidence_middle(signal->values, first, at);
	const double after = evidence_middle(signal->values, at, end);

	for (size_t i = first; i < end; i++) {
		cost += misfit((signal->values[i] - before) / unit, index == 0) -
			misfit((signal->values[i] - after) / unit, index == 0);
		costs[i + 1 - first] += cost;
	}
}

/* Moves the shift to where the single points fit the two levels best. */
static void place(const struct signals *signals, size_t first, size_t end,
		  struct level_shift *shift)
{
	double costs[2 * EVIDENCE_WINDOW + 1] = { 0 }; /* of each place, against that of `first` */

	for (size_t i = 0; i < signals->count; i++)
		vote(signals, i, first, shift->at, end, costs);
	for (size_t at = first + LEAST_POINTS; at + LEAST_POINTS <= end; at++)
		if (costs[at - first] < costs[shift->at - first])
			shift->at = at;

	const double possible = costs[shift->at - first] + DOUBT_COST;

	shift->earliest = shift->latest = shift->at;
	while (shift->earliest > first + 1 && costs[shift->earliest - 1 - first] <= possible)
		shift->earliest--;
	while (shift->latest + 1 < end && costs[shift->latest + 1 - first] <= possible)
		shift->latest++;
}

/* The signs are that the series comes back down, and each run on the fast side that is as slow. */
static bool outlasts_a_spell(const struct signals *signals, size_t first, size_t at, size_t end,
			     const struct level levels[2])
{
	const bool rises = levels[1].amount > levels[0].amount;
	const double near = (levels[!rises].amount + 3 * levels[rises].amount) / 4;
	size_t signs = rises ? end < signals->points : first > 0;

	for (size_t i = rises ? first : at; i < (rises ? at : end); i++)
		signs += signals->amounts[i] > near;
	return (rises ? end - at : at - first) >=
	       MIN(SPELL_POINTS * (1 + signs), MOST_SPELL_POINTS);
}

/* By the fastest runs alone. */
static bool floor_jumps(const double *amounts, size_t first, size_t at, size_t end, double rise)
{
	const double near = evidence_rise(evidence_level(amounts, (first + at) / 2, at, 0, at),
					  evidence_level(amounts, at, (at + end + 1) / 2, 0, at));

	return near / rise > ABRUPT_SHARE &&
	       evidence_surprise(amounts, first, at, end) >= EVIDENCE_SURPRISING;
}

static bool holds(const struct search *search, size_t previous, struct level_shift *shift,
		  size_t next)
{
	const struct signals *signals = search->signals;
	const size_t at = shift->at, first = window_first(previous, at), end = window_end(at, next);
	const struct evidence evidence = evidence_weigh(signals, first, at, end);
	const bool parts_moved = evidence.moved >= search->limits.fraction;
	struct level levels[2] = { evidence_level(signals->amounts, first, at, 0, at),
				   evidence_level(signals->amounts, at, end, 0, at) };
	const double machine = fabs(evidence.rise - evidence_rise(levels[0], levels[1]));

	shift->correction = 1;
	/* The parts overrule the levels only by as much as the machine is seen to vary. */
	if (parts_moved && machine > search->limits.fraction &&
	    machine < 2 * fmax(signals->items[0].noise, fmax(levels[0].added, levels[1].added)))
		shift->correction = exp(evidence.rise - evidence_rise(levels[0], levels[1]));
	levels[1].amount *= shift->correction;

	const double size = -expm1(-fabs(evidence_rise(levels[0], levels[1])));
	const bool borne_out =
		parts_moved && (!evidence.same_work || evidence.moved >= EXPLAINED_SHARE * size);

	shift->alike = !borne_out && signals->count > 1;
	if (!evidence_is_large(levels[0], levels[1], search->limits))
		return false;
	if (borne_out)
		return evidence.abrupt > 0;
	/* A shift of the whole has been told from a busy spell already. */
	if (whole_shifts_at(signals, at) && evidence.own >= EVIDENCE_STRONG)
		return true;
	if (!outlasts_a_spell(signals, first, at, end, levels) ||
	    (signals->is_row && evidence.own < EVIDENCE_VERY_STRONG))
		return false;
	if (evidence.own >= EVIDENCE_STRONG && evidence_is_clear(levels[0], levels[1], 1))
		return evidence.abrupt > 0;
	/* Where parts could have borne it out and did not, the machine is the likelier cause. */
	return !shift->alike && evidence.abrupt >= 0 &&
	       floor_jumps(signals->amounts, first, at, end, evidence_rise(levels[0], levels[1]));
}

/* Places the shift afresh between its neighbours, and tells whether it holds. */
static bool judge(const struct search *search, size_t previous, struct level_shift *shift,
		  size_t next)
{
	const size_t proposed = shift->at;

	place(search->signals, window_first(previous, proposed), window_end(proposed, next), shift);
	if (holds(search, previous, shift, next))
		return true;
	/* A few odd runs can draw a row's shift away from that of the whole. */
	shift->at = proposed;
	shift->earliest = MIN(shift->earliest, proposed);
	shift->latest = MAX(shift->latest, proposed);
	return whole_shifts_at(search->signals, proposed) && holds(search, previous, shift, next);
}

/* Dropping a cut gives its neighbours more points, so all are judged again until none goes. */
static void prune(struct search *search)
{
	struct shifts *shifts = &search->shifts;

	for (size_t count = 0; count != shifts->count;) {
		count = shifts->count;
		shifts->count = 0;
		for (size_t i = 0; i < count; i++) {
			struct level_shift shift = shifts->items[i];

			if (judge(search,
				  shifts->count > 0 ? shifts->items[shifts->count - 1].at : 0,
				  &shift,
				  i + 1 < count ? shifts->items[i + 1].at
						: search->signals->points))
				shifts->items[shifts->count++] = shift;
		}
	}
}

struct shifts shifts_find(const struct signals *signals, struct level_limits limits)
{
	struct search search = { signals,
				 limits,
				 { xcalloc(signals->points, sizeof(struct level_shift)), 0 } };
	size_t first = 0;

	for (size_t at = 0; at + LEAST_POINTS <= signals->points; at++) {
		if (at < first + LEAST_POINTS || !whole_shifts_at(signals, at))
			continue;
		propose(&search, first, at);
		search.shifts.items[search.shifts.count++].at = first = at;
	}
	propose(&search, first, signals->points);
	prune(&search);
	return search.shifts;
}
