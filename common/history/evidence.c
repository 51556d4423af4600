#include "common/history/evidence.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/median.h"

#define CLEAR 1.5
#define MOST_SLOWDOWN 2 /* by the machine. A lone point that is faster still did less work. */
/* Parts with less of the whole than this may be the ones that moved, and the rest stood still. */
#define LEAST_STILL_SHARE 0.5
#define STILL_STRENGTH 9

static double log_ratio(double after, double before)
{
	return log((fmax(after, 0) + 1) / (fmax(before, 0) + 1));
}

/* A busy machine only adds time, so a level is the mean of the fastest third of the points. */
struct level evidence_level(const double *amounts, size_t first, size_t end, double slope,
			    size_t at)
{
	const size_t count = end - first, fastest = (count + 2) / 3;
	double sorted[EVIDENCE_WINDOW] = { 0 }, mean = 0;

	for (size_t i = first; i < end; i++)
		sorted[i - first] = amounts[i] * exp(slope * ((double)at - (double)i));
	sort_doubles(sorted, count);

	const size_t lone = fastest > 1 && sorted[0] * MOST_SLOWDOWN < sorted[1];

	for (size_t i = lone; i < fastest + lone; i++)
		mean += sorted[i];
	mean /= (double)fastest;
	return (struct level){ mean, log_ratio(sorted[(3 * count - 1) / 4], mean) };
}

double evidence_rise(struct level before, struct level after)
{
	return log_ratio(after.amount, before.amount);
}

bool evidence_is_large(struct level before, struct level after, struct level_limits limits)
{
	return fabs(evidence_rise(before, after)) >= log1p(limits.fraction) &&
	       fabs(after.amount - before.amount) >= limits.amount;
}

bool evidence_is_clear(struct level before, struct level after, double caution)
{
	return fabs(evidence_rise(before, after)) >
	       caution * CLEAR * fmax(before.added, after.added);
}

double evidence_surprise(const double *amounts, size_t first, size_t at, size_t end)
{
	double fastest[2] = { INFINITY, INFINITY }, chance = 1;
	size_t left = end - first;

	for (size_t i = first; i < end; i++)
		fastest[i >= at] = MIN(fastest[i >= at], amounts[i]);

	const double floor = MAX(fastest[0], fastest[1]);
	size_t own = fastest[0] < floor ? at - first : end - at;

	/* Each point below the floor happens to be of the fast side. */
	for (size_t i = first; i < end; i++)
		if (amounts[i] < floor)
			chance *= (double)own-- / (double)left--;
	return -log(chance);
}

double evidence_middle(const double *values, size_t first, size_t end)
{
	double sorted[EVIDENCE_WINDOW];

	memcpy(sorted, values + first, (end - first) * sizeof(*sorted));
	return median(sorted, end - first);
}

/* What the parts of one division did, as fractions of the whole. */
struct division_shares {
	double moved;
	double still[2]; /* the parts that show no sign of moving, before and after */
};

/* Parts that stood still are the same work, so their share falls as the whole rises. */
static void sum_divisions(struct evidence *evidence, const struct division_shares *divisions)
{
	double most_still = LEAST_STILL_SHARE;

	for (size_t i = 0; i < SIGNALS_MOST_DIVISIONS; i++)
		evidence->moved = fmax(evidence->moved, divisions[i].moved);
	for (size_t i = 0; i < SIGNALS_MOST_DIVISIONS; i++) {
		const double *still = divisions[i].still;

		if (divisions[i].moved > evidence->moved / 2 &&
		    fmin(still[0], still[1]) > most_still) {
			most_still = fmin(still[0], still[1]);
			evidence->rise = log(still[0] / still[1]);
		}
	}
}

static double mean_of(const double *values, size_t first, size_t end)
{
	double sum = 0;

	for (size_t i = first; i < end; i++)
		sum += values[i];
	return sum / (double)(end - first);
}

static bool moved(const struct signal *signal, size_t first, size_t at, size_t end)
{
	const struct movement movement =
		at > 0 ? signal_jump(signal, first, at, end) : signal_slope(signal, first, end);

	return movement.strength >= EVIDENCE_STRONG;
}

static bool is_same_work(const struct signals *signals, size_t first, size_t at, size_t end)
{
	bool counted = false;

	for (const struct signal *signal = signals->items; signal < signals->items + signals->count;
	     signal++) {
		if (signal->is_count && moved(signal, first, at, end))
			return false;
		counted |= signal->is_count;
	}
	return counted;
}

struct evidence evidence_weigh(const struct signals *signals, size_t first, size_t at, size_t end)
{
	const size_t middle = at > 0 ? at : (first + end) / 2;
	struct division_shares divisions[SIGNALS_MOST_DIVISIONS] = { 0 };
	struct evidence evidence = { .rise = NAN,
				     .same_work = is_same_work(signals, first, at, end) };
	/* A machine can slow some parts and not others. */
	const double strong = evidence.same_work ? EVIDENCE_VERY_STRONG : EVIDENCE_STRONG;

	for (size_t i = 0; i < signals->count; i++) {
		const struct signal *signal = &signals->items[i];

		if (signal->is_count)
			continue;

		const struct movement slope = signal_slope(signal, first, end);
		const struct movement movement =
			at > 0 ? signal_jump(signal, first, at, end) : slope;
		const double before = mean_of(signal->shares, first, middle);
		const double after = mean_of(signal->shares, middle, end);
		struct division_shares *shares = &divisions[signal->division];

		if (fmax(movement.strength, slope.strength) >= EVIDENCE_STRONG)
			evidence.abrupt += movement.gain - slope.gain;
		if (i == 0)
			evidence.own = movement.strength;
		if (movement.strength >= strong) {
			shares->moved -=
				fmax(before, after) * expm1(-signal->noise * fabs(movement.size));
		} else if (movement.strength < STILL_STRENGTH) {
			shares->still[0] += before;
			shares->still[1] += after;
		}
	}
	sum_divisions(&evidence, divisions);
	return evidence;
}
