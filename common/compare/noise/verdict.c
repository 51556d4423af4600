#include "common/compare/noise/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/median.h"
#include "common/compare/noise/statistics.h"
#include "common/compare/noise/t_test.h"

/* The chance of a false alarm that each test takes. */
#define TOTAL_CHANCE 0.01
#define PHASE_CHANCE 0.001
#define ROW_CHANCE 0.007	/* before its other conditions */
#define SMALL_ROWS_CHANCE 0.003 /* all of them together */

#define ROW_LEAST_T 4.0
#define PHASE_LEAST_RATIO 1.02
#define ROW_LEAST_RATIO 1.15
#define SMALL_ROW_LEAST_RATIO 1.5
#define SMALL_ROW_LEAST_NS 1e5
/* Interruptions only add time, so the fastest runs are the cleanest: they must show the change. */
#define BEST_SHARE 0.5
#define TOTAL_BEST_SHARE 0.25
#define LEAST_CLOCK_STEPS 1.5

#define PHASE_SHARE 0.25 /* a row so large is also tested as it is, drift and all */
#define WHOLE_SHARE 0.9	 /* and one so large as the total is */
#define LEAST_ROWS_FOR_DISTURBANCE 5
#define SHRINKAGE 0.25 /* of a row's variance towards the usual one */

struct judge {
	struct table *table;
	const struct samples *samples;
	double total; /* nanoseconds */
	struct bar total_bar, phase_bar, row_bar, small_row_bar;

	double *courses; /* the drift to remove; NULL if it is not known */
	double *moves; /* of each course: a real shift between the sides, left in the rows; or 0 */
	const uint32_t *course_of_row; /* NULL: all follow the first */
	double usual_variance;	       /* of the large rows */
	double usual_disturbance;      /* their variance times their size */
};

static struct bar make_bar(const struct samples *samples, double chance, double ratio,
			   double change)
{
	return (struct bar){
		.t = statistics_critical_t(samples->runs[SIDE_A], samples->runs[SIDE_B], chance),
		.shift = { log(ratio), log(ratio) },
		.change = change,
		.best_share = BEST_SHARE,
	};
}

static void set_bars(struct judge *judge)
{
	const struct samples *samples = judge->samples;
	const double step = LEAST_CLOCK_STEPS * samples_resolution(samples);

	judge->total_bar = make_bar(samples, TOTAL_CHANCE, 1, step);
	judge->phase_bar = make_bar(samples, PHASE_CHANCE, PHASE_LEAST_RATIO, step);
	judge->row_bar = make_bar(samples, ROW_CHANCE, ROW_LEAST_RATIO, step);
	judge->row_bar.t = fmax(judge->row_bar.t, ROW_LEAST_T);
	judge->small_row_bar = make_bar(samples, SMALL_ROWS_CHANCE / (samples->rows + 1.0),
					SMALL_ROW_LEAST_RATIO, fmax(step, SMALL_ROW_LEAST_NS));
	judge->small_row_bar.t = fmax(judge->small_row_bar.t, judge->row_bar.t);
	judge->total_bar.best_share = TOTAL_BEST_SHARE;
}

static struct judgement judgement_of(const struct trial *trial, enum verdict verdict)
{
	return (struct judgement){
		.verdict = verdict,
		.has_spread = true,
		.spread = { llround(fmin(trial->spread[SIDE_A], 0x1p62)),
			    llround(fmin(trial->spread[SIDE_B], 0x1p62)) },
	};
}

/* Only then does what lies outside the scope tell the machine's drift from the scope's change. */
static bool is_small_part(const struct judge *judge, const struct drift *outer)
{
	return outer->course_count > 0 && judge->total < outer->total / 2;
}

/* Returns its shift if that is real; else 0. */
static double judge_total(const struct judge *judge, const struct drift *outer)
{
	const struct samples *samples = judge->samples;
	const double *times = samples_of(samples, samples->rows, false);
	struct trial trial = trial_run(samples, times, NULL);
	enum verdict verdict = trial_verdict(&trial, &judge->total_bar);

	if (samples->unknown[samples->rows])
		return 0;
	if (verdict == VERDICT_SAME && is_small_part(judge, outer)) {
		trial = trial_run(samples, times, outer->courses);
		verdict = trial_verdict(&trial, &judge->row_bar);
	}

	const struct judgement judgement = judgement_of(&trial, verdict);

	table_judge(judge->table, TABLE_TOTAL, &judgement);
	return verdict == VERDICT_SAME ? 0 : trial.shift;
}

/*
 * What all rows of a phase did together is drift, unless the sides differ in it beyond noise, or
 * it accounts for a real change of the total. Then only the drift within each side is removed.
 */
static double keep_real_move(const struct judge *judge, double *course, double total_shift)
{
	const struct samples *samples = judge->samples;
	double *times = xcalloc(samples->all_runs, sizeof(*times));

	for (uint32_t run = 0; run < samples->all_runs; run++)
		times[run] = judge->total * exp(course[run]);

	const struct trial trial = trial_run(samples, times, NULL);

	free(times);
	if (trial_verdict(&trial, &judge->phase_bar) == VERDICT_SAME &&
	    (total_shift == 0 || trial.shift / total_shift < 0.5))
		return 0;
	for (uint32_t run = 0; run < samples->all_runs; run++)
		course[run] += run < samples->runs[SIDE_A] ? trial.shift / 2 : -trial.shift / 2;
	return trial.shift;
}

static void set_courses(struct judge *judge, const struct drift *drift, bool own,
			double total_shift)
{
	const size_t runs = judge->samples->all_runs;
	const uint32_t count = own ? drift->course_count : 1;

	judge->courses = xcalloc(count * runs, sizeof(double));
	judge->moves = xcalloc(count, sizeof(double));
	judge->course_of_row = own ? drift->course_of_row : NULL;
	memcpy(judge->courses, drift->courses, count * runs * sizeof(double));
	for (uint32_t i = 0; i < count; i++)
		judge->moves[i] = keep_real_move(judge, judge->courses + i * runs, total_shift);
}

static size_t course_of(const struct judge *judge, uint32_t row)
{
	return judge->course_of_row ? judge->course_of_row[row] : 0;
}

static struct trial try_row(const struct judge *judge, uint32_t row, bool self)
{
	const struct samples *samples = judge->samples;

	return trial_run(samples, samples_of(samples, row, self),
			 judge->courses ? judge->courses + course_of(judge, row) * samples->all_runs
					: NULL);
}

static bool holds(const struct judge *judge, uint32_t row, bool self, double share)
{
	return samples_size(judge->samples, row, self) >= share * judge->total;
}

static void find_usual_noise(struct judge *judge)
{
	double *variances = xcalloc(judge->samples->rows, sizeof(*variances));
	double *disturbances = xcalloc(judge->samples->rows, sizeof(*disturbances));
	size_t count = 0;

	for (uint32_t row = 0; row < judge->samples->rows; row++) {
		if (!holds(judge, row, true, DRIFT_LARGE_SHARE) ||
		    table_key(judge->table, row).aside)
			continue;

		const struct trial trial = try_row(judge, row, true);

		variances[count] = trial.variance;
		disturbances[count++] = trial.variance * trial.size;
	}
	if (count > 0)
		judge->usual_variance = median(variances, count);
	/* The upper quartile: trimming hides the interruptions of the rows that had few. */
	sort_doubles(disturbances, count);
	if (count >= LEAST_ROWS_FOR_DISTURBANCE)
		judge->usual_disturbance = disturbances[(count - 1) * 3 / 4];
	free(variances);
	free(disturbances);
}

/*
 * A few runs can agree by luck, so other rows have a say. No small row is believed to be steadier
 * than a large one. And where the machine interrupts at random, a row of half the size has twice
 * the variance, though its own runs may all have been hit, or all spared.
 */
static double believed_variance(const struct judge *judge, const struct trial *trial, bool large)
{
	const double own = trial->variance, usual = judge->usual_variance;

	return fmax(large ? own + SHRINKAGE * (usual - own) : fmax(own, usual),
		    judge->usual_disturbance / trial->size);
}

static enum verdict verdict_with_drift(const struct judge *judge, uint32_t row, bool self)
{
	const struct samples *samples = judge->samples;
	const struct trial trial = trial_run(samples, samples_of(samples, row, self), NULL);

	return trial_verdict(&trial, holds(judge, row, self, WHOLE_SHARE) ? &judge->total_bar
									  : &judge->phase_bar);
}

static enum verdict verdict_of(const struct judge *judge, uint32_t row, bool self,
			       struct trial trial)
{
	const bool large = holds(judge, row, self, DRIFT_LARGE_SHARE);
	const double move = judge->moves ? judge->moves[course_of(judge, row)] : 0;
	struct bar bar = large ? judge->row_bar : judge->small_row_bar;

	if (move != 0)
		bar.shift[move > 0] = fmin(bar.shift[move > 0], fabs(move) / 2);
	trial.variance = believed_variance(judge, &trial, large);

	const enum verdict verdict = trial_verdict(&trial, &bar);

	if (verdict == VERDICT_SAME && holds(judge, row, self, PHASE_SHARE))
		return verdict_with_drift(judge, row, self);
	return verdict;
}

/* The changes of self time shown to be real in a row and below it, in nanoseconds. */
struct findings {
	double net, gross;
};

/* A parent is slower if something in it is, and that is not made up for. */
static enum verdict inherited_verdict(struct findings findings, const struct trial *trial)
{
	if (fabs(findings.net) <= findings.gross / 2 || findings.net * trial->change <= 0)
		return VERDICT_SAME;
	return findings.net > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
}

static void judge_row(const struct judge *judge, uint32_t row, bool self, struct findings *findings)
{
	struct trial trial = try_row(judge, row, true);
	enum verdict verdict = verdict_of(judge, row, true, trial);

	if (verdict != VERDICT_SAME) {
		findings->net += trial.change;
		findings->gross += fabs(trial.change);
	}
	if (!self) {
		trial = try_row(judge, row, false);
		verdict = verdict_of(judge, row, false, trial);
		if (verdict == VERDICT_SAME)
			verdict = inherited_verdict(*findings, &trial);
	}

	const struct judgement judgement = judgement_of(&trial, verdict);

	table_judge(judge->table, row, &judgement);
}

static void judge_rows(const struct judge *judge, bool self)
{
	const uint32_t count = judge->samples->rows;
	struct findings *findings = xcalloc(count, sizeof(*findings));

	for (uint32_t row = count; row-- > 0 && !parallel_cancelled();) {
		const struct row_key key = table_key(judge->table, row);
		const struct measure measure = { .metric = judge->samples->metric };

		if (table_judgement(judge->table, row)->below_threshold)
			table_judge(judge->table, row,
				    &(struct judgement){ VERDICT_SAME, .below_threshold = true });
		else if (!judge->samples->unknown[row] &&
			 table_change(judge->table, row, measure).known)
			judge_row(judge, row, self, &findings[row]);
		if (key.parent != ROW_NONE &&
		    key.aside == table_key(judge->table, key.parent).aside) {
			findings[key.parent].net += findings[row].net;
			findings[key.parent].gross += findings[row].gross;
		}
	}
	free(findings);
}

void noise_judge(struct table *table, const struct samples *samples, bool self,
		 const struct drift *drift, const struct drift *outer)
{
	struct judge judge = { .table = table, .samples = samples, .total = drift->total };

	set_bars(&judge);

	const double total_shift = judge_total(&judge, outer);

	if (drift->course_count > 0)
		set_courses(&judge, drift, true, total_shift);
	else if (is_small_part(&judge, outer))
		set_courses(&judge, outer, false, 0);
	find_usual_noise(&judge);
	judge_rows(&judge, self);
	free(judge.courses);
	free(judge.moves);
}
