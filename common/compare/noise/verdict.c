#include "common/compare/noise/verdict.h"

#include <math.h>

#include "common/compare/noise/shift.h"

/* Of a false alarm. A row takes as much of ROWS_CHANCE as it has of the time. */
#define TOTAL_CHANCE 0.002
#define ROWS_CHANCE 0.005
#define SAME_WITHIN 0.1
/* Of a figure's move against the other timers, it must have made this much itself. */
#define OWN_SHARE 0.5
#define CLOCK_STEPS 1.5
#define HALVINGS 32

struct judge {
	const struct samples *samples;
	const struct drift *drift;
	double t[HALVINGS]; /* critical values for a share of 1, 1/2, 1/4... of the time */
	double pairs_t;
};

static struct judge judge_new(const struct samples *samples, const double *total,
			      const struct drift *drift)
{
	const struct shift shift = shift_measure(samples, total, drift, false);
	/* The usual variance of the large timers is a second sample of a row's. */
	const size_t freedom = shift.sides.freedom * (drift->slowness ? 2 : 1);
	struct judge judge = { samples,
			       drift,
			       { statistics_critical_t(shift.sides.freedom, TOTAL_CHANCE) },
			       statistics_critical_t(shift.pairs.freedom, TOTAL_CHANCE) };

	for (int i = 1; i < HALVINGS; i++)
		judge.t[i] = statistics_critical_t(freedom, ldexp(ROWS_CHANCE, -i));
	return judge;
}

/* In logarithms of B over A. */
struct bounds {
	double low, high;
};

/* A few runs can agree by luck, so a variance has a floor. */
static double margin_of(struct estimate estimate, double least_variance, double t)
{
	return t * sqrt(fmax(estimate.variance, least_variance));
}

static struct bounds bounds_of(const struct judge *judge, const double *times,
			       const struct shift *measured, double share)
{
	const struct drift *drift = judge->drift;
	const int halvings = (int)fmin(round(-log2(share)), HALVINGS - 1);
	const double t = judge->t[halvings], shift = measured->sides.mean, rest = 1 - share;
	double margin = margin_of(measured->sides, rest * drift->usual_variance, t);
	struct bounds bounds = { shift - margin, shift + margin };

	/* Runs that were taken in turn share the machine's busy spells. */
	if (halvings == 0 && measured->pairs.freedom > 0) {
		margin = margin_of(measured->pairs, 0, judge->pairs_t);
		bounds.low = fmax(bounds.low, fmin(measured->pairs.mean - margin, shift));
		bounds.high = fmin(bounds.high, fmax(measured->pairs.mean + margin, shift));
	}
	/*
	 * Without drift a figure is far steadier. But what looks like drift may be a real change of
	 * most timers, so the figure must have moved both with and without it.
	 */
	if (drift->slowness) {
		const struct estimate relative =
			shift_measure(judge->samples, times, drift, true).sides;

		if (fabs(shift) < OWN_SHARE * fabs(relative.mean))
			return bounds;
		margin = margin_of(relative, rest * drift->usual_residual, t);
		if (fmin(shift, relative.mean) > margin)
			bounds.low = fmax(bounds.low, fmin(shift, relative.mean) - margin);
		if (fmax(shift, relative.mean) < -margin)
			bounds.high = fmin(bounds.high, fmax(shift, relative.mean) + margin);
	}
	return bounds;
}

static int64_t nanoseconds(double amount)
{
	return llround(fmax(-0x1p62, fmin(amount, 0x1p62)));
}

/* `baseline` and `change` are the figures that are printed. `share` is above 0 and at most 1. */
static struct judgement judge_times(const struct judge *judge, const double *times,
				    int64_t baseline, int64_t change, double share)
{
	const uint32_t *runs = judge->samples->runs;
	const struct shift shift = shift_measure(judge->samples, times, judge->drift, false);
	const struct bounds bounds = bounds_of(judge, times, &shift, share);
	const double scale = fmax(0, (double)baseline) + shift.pad;
	const double rounding = CLOCK_STEPS * judge->drift->clock_step;
	/* Nothing fell by more than it took in A, or grew by more than it ever took in B. */
	const double low = fmax(scale * expm1(bounds.low) - rounding, -fabs((double)baseline));
	const double high =
		fmin(scale * expm1(bounds.high), samples_slowest(judge->samples, times, SIDE_B)) +
		rounding;
	struct judgement judgement = {
		.has_spread = true,
		.spread = { nanoseconds(statistics_deviation(times, runs[SIDE_A])),
			    nanoseconds(statistics_deviation(times + runs[SIDE_A], runs[SIDE_B])) },
		.undisturbed = { nanoseconds(low), nanoseconds(high) },
		.estimate = nanoseconds(scale * expm1(shift.sides.mean)),
	};
	struct interval *interval = &judgement.interval;

	interval->low = change < judgement.undisturbed.low ? change : judgement.undisturbed.low;
	interval->high = change > judgement.undisturbed.high ? change : judgement.undisturbed.high;
	judgement.verdict = interval->low > 0	 ? VERDICT_SLOWER
			    : interval->high < 0 ? VERDICT_FASTER
						 : VERDICT_SAME;
	judgement.unsure = judgement.verdict == VERDICT_SAME &&
			   fmax(-(double)interval->low, (double)interval->high) >
				   SAME_WITHIN * fabs((double)baseline);
	return judgement;
}

struct judgement verdict_judge_total(const struct samples *samples, const double *times,
				     const struct drift *drift)
{
	const struct judge judge = judge_new(samples, times, drift);
	const double baseline = samples_mean(samples, times, SIDE_A);

	return judge_times(&judge, times, nanoseconds(baseline),
			   nanoseconds(samples_mean(samples, times, SIDE_B) - baseline), 1);
}

static void judge_row(const struct judge *judge, struct table *table, uint32_t row, bool self)
{
	const struct samples *samples = judge->samples;
	const uint32_t index = row == TABLE_TOTAL ? samples->rows : row;
	const struct measure measure = { .metric = samples->metric, .self = self };
	const struct value change = table_change(table, row, measure);
	const struct judgement before = *table_judgement(table, row);
	const double share = (samples_size(samples, index, self) + 1) /
			     (samples_size(samples, samples->rows, false) + 1);
	struct judgement judgement = { VERDICT_SAME, .unsure = true, .below_threshold = true };

	if (!before.below_threshold && (samples->unknown[index] || !change.known))
		return;
	if (!before.below_threshold)
		judgement = judge_times(judge, samples_of(samples, index, self),
					table_value(table, row, SIDE_A, measure).amount,
					change.amount, fmin(share, 1));
	judgement.changed_inside = before.changed_inside;
	table_judge(table, row, &judgement);
}

void verdict_judge_table(struct table *table, const struct samples *samples, bool self,
			 const struct drift *drift)
{
	const struct judge judge =
		judge_new(samples, samples_of(samples, samples->rows, false), drift);

	judge_row(&judge, table, TABLE_TOTAL, false);
	for (uint32_t row = samples->rows; row-- > 0 && !parallel_cancelled();) {
		const struct row_key key = table_key(table, row);

		judge_row(&judge, table, row, self);
		if (!self && key.parent != ROW_NONE && !key.aside &&
		    table_holds_change(table, row)) {
			struct judgement parent = *table_judgement(table, key.parent);

			parent.changed_inside = true;
			table_judge(table, key.parent, &parent);
		}
	}
}
