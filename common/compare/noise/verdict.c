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
#define DRIFT_GROUP_CHANCE 0.001
#define ROW_CHANCE 0.007	/* before its other conditions */
#define SMALL_ROWS_CHANCE 0.003 /* all of them together */

#define ROW_LEAST_T 4.0
#define DRIFT_GROUP_LEAST_RATIO 1.02
#define ROW_LEAST_RATIO 1.15
#define SMALL_ROW_LEAST_RATIO 1.5
#define SMALL_ROW_LEAST_NS 1e5
/* Interruptions only add time, so the fastest runs are the cleanest: they must show the change. */
#define BEST_SHARE 0.5
#define TOTAL_BEST_SHARE 0.25
#define LEAST_CLOCK_STEPS 1.5

#define DRIFT_GROUP_SHARE 0.25 /* a row this large is also tested with its drift left in */
#define WHOLE_SHARE 0.9	       /* and one this large by the criteria of the total */
#define LEAST_ROWS_FOR_DISTURBANCE 5
#define SHRINKAGE 0.25 /* of a row's variance towards the usual one */

struct judge {
	struct table *table;
	const struct samples *samples;
	double total; /* nanoseconds */
	struct t_criteria total_criteria, drift_group_criteria, row_criteria, small_row_criteria;

	double *curves; /* the drift to remove; NULL if it is not known */
	double *moves;	/* of each curve: a real shift between the sides, left in the rows; or 0 */
	const uint32_t *curve_of_row; /* NULL: all follow the first */
	double usual_variance;	      /* of the large rows */
	double usual_disturbance;     /* their variance times their size */
};

static struct t_criteria make_criteria(const struct samples *samples, double chance, double ratio,
				       double change)
{
	return (struct t_criteria){
		.t = statistics_critical_t(samples->runs[SIDE_A], samples->runs[SIDE_B], chance),
		.shift = { log(ratio), log(ratio) },
		.change = change,
		.best_share = BEST_SHARE,
	};
}

static void set_criteria(struct judge *judge)
{
	const struct samples *samples = judge->samples;
	const double step = LEAST_CLOCK_STEPS * samples_resolution(samples);

	judge->total_criteria = make_criteria(samples, TOTAL_CHANCE, 1, step);
	judge->drift_group_criteria =
		make_criteria(samples, DRIFT_GROUP_CHANCE, DRIFT_GROUP_LEAST_RATIO, step);
	judge->row_criteria = make_criteria(samples, ROW_CHANCE, ROW_LEAST_RATIO, step);
	judge->row_criteria.t = fmax(judge->row_criteria.t, ROW_LEAST_T);
	judge->small_row_criteria =
		make_criteria(samples, SMALL_ROWS_CHANCE / (samples->rows + 1.0),
			      SMALL_ROW_LEAST_RATIO, fmax(step, SMALL_ROW_LEAST_NS));
	judge->small_row_criteria.t = fmax(judge->small_row_criteria.t, judge->row_criteria.t);
	judge->total_criteria.best_share = TOTAL_BEST_SHARE;
}

static struct judgement judgement_of(const struct t_result *result, enum verdict verdict)
{
	return (struct judgement){
		.verdict = verdict,
		.has_spread = true,
		.spread = { llround(fmin(result->spread[SIDE_A], 0x1p62)),
			    llround(fmin(result->spread[SIDE_B], 0x1p62)) },
	};
}

/* The drift of the whole trace is a fair baseline only for a scope that is a small part of it. */
static bool is_small_part(const struct judge *judge, const struct drift *outer)
{
	return outer->curve_count > 0 && judge->total < outer->total / 2;
}

/* Returns its shift if that is real; else 0. */
static double judge_total(const struct judge *judge, const struct drift *outer)
{
	const struct samples *samples = judge->samples;
	const double *times = samples_of(samples, samples->rows, false);
	struct t_result result = t_test_run(samples, times, NULL);
	enum verdict verdict = t_test_verdict(&result, &judge->total_criteria);

	if (samples->unknown[samples->rows])
		return 0;
	if (verdict == VERDICT_SAME && is_small_part(judge, outer)) {
		result = t_test_run(samples, times, outer->curves);
		verdict = t_test_verdict(&result, &judge->row_criteria);
	}

	const struct judgement judgement = judgement_of(&result, verdict);

	table_judge(judge->table, TABLE_TOTAL, &judgement);
	return verdict == VERDICT_SAME ? 0 : result.shift;
}

/*
 * What all rows of a drift group did together is drift, unless the sides differ in it beyond noise,
 * or it accounts for a real change of the total. Then only the drift within each side is removed.
 */
static double keep_real_move(const struct judge *judge, double *curve, double total_shift)
{
	const struct samples *samples = judge->samples;
	double *times = xcalloc(samples->all_runs, sizeof(*times));

	for (uint32_t run = 0; run < samples->all_runs; run++)
		times[run] = judge->total * exp(curve[run]);

	const struct t_result result = t_test_run(samples, times, NULL);

	free(times);
	if (t_test_verdict(&result, &judge->drift_group_criteria) == VERDICT_SAME &&
	    (total_shift == 0 || result.shift / total_shift < 0.5))
		return 0;
	for (uint32_t run = 0; run < samples->all_runs; run++)
		curve[run] += run < samples->runs[SIDE_A] ? result.shift / 2 : -result.shift / 2;
	return result.shift;
}

static void set_curves(struct judge *judge, const struct drift *drift, bool own, double total_shift)
{
	const size_t runs = judge->samples->all_runs;
	const uint32_t count = own ? drift->curve_count : 1;

	judge->curves = xcalloc(count * runs, sizeof(double));
	judge->moves = xcalloc(count, sizeof(double));
	judge->curve_of_row = own ? drift->curve_of_row : NULL;
	memcpy(judge->curves, drift->curves, count * runs * sizeof(double));
	for (uint32_t i = 0; i < count; i++)
		judge->moves[i] = keep_real_move(judge, judge->curves + i * runs, total_shift);
}

static size_t curve_of(const struct judge *judge, uint32_t row)
{
	return judge->curve_of_row ? judge->curve_of_row[row] : 0;
}

static struct t_result try_row(const struct judge *judge, uint32_t row, bool self)
{
	const struct samples *samples = judge->samples;

	return t_test_run(samples, samples_of(samples, row, self),
			  judge->curves ? judge->curves + curve_of(judge, row) * samples->all_runs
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

		const struct t_result result = try_row(judge, row, true);

		variances[count] = result.variance;
		disturbances[count++] = result.variance * result.size;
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
 * A few runs can agree by luck, so a row's variance is corrected by that of the other rows. A small
 * row is never taken to be steadier than a large one. And where the machine interrupts at random, a
 * row of half the size is given twice the variance, whatever its own runs show.
 */
static double believed_variance(const struct judge *judge, const struct t_result *result,
				bool large)
{
	const double own = result->variance, usual = judge->usual_variance;

	return fmax(large ? own + SHRINKAGE * (usual - own) : fmax(own, usual),
		    judge->usual_disturbance / result->size);
}

static enum verdict verdict_with_drift(const struct judge *judge, uint32_t row, bool self)
{
	const struct samples *samples = judge->samples;
	const struct t_result result = t_test_run(samples, samples_of(samples, row, self), NULL);

	return t_test_verdict(&result, holds(judge, row, self, WHOLE_SHARE)
					       ? &judge->total_criteria
					       : &judge->drift_group_criteria);
}

static enum verdict verdict_of(const struct judge *judge, uint32_t row, bool self,
			       struct t_result result)
{
	const bool large = holds(judge, row, self, DRIFT_LARGE_SHARE);
	const double move = judge->moves ? judge->moves[curve_of(judge, row)] : 0;
	struct t_criteria criteria = large ? judge->row_criteria : judge->small_row_criteria;

	if (move != 0)
		criteria.shift[move > 0] = fmin(criteria.shift[move > 0], fabs(move) / 2);
	result.variance = believed_variance(judge, &result, large);

	const enum verdict verdict = t_test_verdict(&result, &criteria);

	if (verdict == VERDICT_SAME && holds(judge, row, self, DRIFT_GROUP_SHARE))
		return verdict_with_drift(judge, row, self);
	return verdict;
}

/* The changes of self time shown to be real in a row and below it, in nanoseconds. */
struct findings {
	double net, gross;
};

/* A parent is slower if something in it is, and that is not made up for. */
static enum verdict inherited_verdict(struct findings findings, const struct t_result *result)
{
	if (fabs(findings.net) <= findings.gross / 2 || findings.net * result->change <= 0)
		return VERDICT_SAME;
	return findings.net > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
}

static void judge_row(const struct judge *judge, uint32_t row, bool self, struct findings *findings)
{
	struct t_result result = try_row(judge, row, true);
	enum verdict verdict = verdict_of(judge, row, true, result);

	if (verdict != VERDICT_SAME) {
		findings->net += result.change;
		findings->gross += fabs(result.change);
	}
	if (!self) {
		result = try_row(judge, row, false);
		verdict = verdict_of(judge, row, false, result);
		if (verdict == VERDICT_SAME)
			verdict = inherited_verdict(*findings, &result);
	}

	const struct judgement judgement = judgement_of(&result, verdict);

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

void verdict_judge_table(struct table *table, const struct samples *samples, bool self,
			 const struct drift *drift, const struct drift *outer)
{
	struct judge judge = { .table = table, .samples = samples, .total = drift->total };

	set_criteria(&judge);

	const double total_shift = judge_total(&judge, outer);

	if (drift->curve_count > 0)
		set_curves(&judge, drift, true, total_shift);
	else if (is_small_part(&judge, outer))
		set_curves(&judge, outer, false, 0);
	find_usual_noise(&judge);
	judge_rows(&judge, self);
	free(judge.curves);
	free(judge.moves);
}
