#include "common/compare/noise/verdict.h"

#include <math.h>

#include "common/compare/noise/shift.h"
#include "common/compare/noise/statistics.h"

/* Of a false alarm: the total takes all of it, and a row its share of the time. */
#define CHANCE 0.01
/* Equal builds can differ by this much in a small row, run after run, as their memory layout does.
 */
#define ROW_BIAS 0.02
#define SAME_WITHIN 0.1
#define CLOCK_STEPS 1.5
#define HALVINGS 32

struct judge {
	const struct samples *samples;
	const struct drift *drift;
	double t[HALVINGS]; /* critical values for a share of 1, 1/2, 1/4... of the time */
	double total_t; /* the least for times as measured, as their drift is sampled only once */
};

static struct judge judge_new(const struct samples *samples, const struct drift *drift)
{
	const size_t freedom = statistics_freedom(samples->runs[SIDE_A], samples->runs[SIDE_B]);
	struct judge judge = { .samples = samples, .drift = drift };

	/* The usual variance of the large timers is a second sample of a row's. */
	for (int i = 0; i < HALVINGS; i++)
		judge.t[i] = statistics_critical_t(drift->slowness ? 2 * freedom : freedom,
						   ldexp(CHANCE, -i));
	judge.total_t = statistics_critical_t(freedom, CHANCE);
	return judge;
}

/* A few runs can agree by luck, so a variance below the usual one is raised halfway to it. */
static double error_of(const struct shift *shift, double usual_variance)
{
	return sqrt(fmax(shift->variance, (shift->variance + usual_variance) / 2));
}

/* In logarithms of B over A. */
struct bounds {
	double low, high;
};

/*
 * A figure that moved against the other timers has changed, however the machine drifted. But most
 * timers may have changed instead, so this only moves the bound that is nearer to zero, and no
 * further than the times as measured bear out.
 */
static struct bounds bounds_of(const struct judge *judge, const double *times,
			       const struct shift *measured, double share)
{
	const struct drift *drift = judge->drift;
	const int halvings = (int)fmin(round(-log2(share)), HALVINGS - 1);
	const double bias = ROW_BIAS * (1 - share);
	double margin = fmax(judge->t[halvings], judge->total_t) *
				error_of(measured, drift->usual_variance) +
			bias;
	struct bounds bounds = { measured->estimate - margin, measured->estimate + margin };

	if (drift->slowness == NULL)
		return bounds;

	const struct shift relative = shift_measure(judge->samples, times, drift->slowness);

	if (relative.estimate < bounds.low || relative.estimate > bounds.high)
		return bounds;
	margin = judge->t[halvings] * error_of(&relative, drift->usual_residual) + bias;

	const double low =
		fmin(relative.estimate - margin, fmin(measured->estimate, measured->fastest));
	const double high =
		fmax(relative.estimate + margin, fmax(measured->estimate, measured->fastest));

	return (struct bounds){ low > 0 ? fmax(low, bounds.low) : bounds.low,
				high < 0 ? fmin(high, bounds.high) : bounds.high };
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
	const struct shift shift = shift_measure(judge->samples, times, NULL);
	const struct bounds bounds = bounds_of(judge, times, &shift, share);
	const double scale = fmax(0, (double)baseline) + shift.pad;
	const double rounding = CLOCK_STEPS * judge->drift->clock_step;
	struct judgement judgement = {
		.has_spread = true,
		.spread = { nanoseconds(statistics_deviation(times, runs[SIDE_A])),
			    nanoseconds(statistics_deviation(times + runs[SIDE_A], runs[SIDE_B])) },
		.undisturbed = { nanoseconds(fmax(scale * expm1(bounds.low) - rounding,
						  -fabs((double)baseline))),
				 nanoseconds(scale * expm1(bounds.high) + rounding) },
		.estimate = nanoseconds(scale * expm1(shift.estimate)),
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
	const struct judge judge = judge_new(samples, drift);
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
	const struct judge judge = judge_new(samples, drift);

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
