#include "common/compare/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "common/compare/granularity.h"
#include "common/compare/noise/verdict.h"
#include "common/compare/sides.h"
#include "common/trace/builds.h"

struct comparison {
	struct sides sides;
	int64_t granularities[2];
	struct drift drifts[METRIC_CPU + 1]; /* by clock */
	bool has_drift[METRIC_CPU + 1];
};

struct comparison *comparison_new(const struct comparison_side *a, const struct comparison_side *b)
{
	struct comparison *comparison = xcalloc(1, sizeof(*comparison));

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		struct comparison_side *own = &comparison->sides.side[side];

		*own = side == SIDE_A ? *a : *b;
		if (!own->name)
			own->name = trace_name(own->trace);
		comparison->granularities[side] = granularity_of(own->trace);
	}
	return comparison;
}

static void forget_drifts(struct comparison *comparison)
{
	for (size_t clock = 0; clock < COUNT_OF(comparison->drifts); clock++) {
		drift_free(&comparison->drifts[clock]);
		comparison->has_drift[clock] = false;
	}
}

void comparison_free(struct comparison *comparison)
{
	if (!comparison)
		return;
	matching_free(&comparison->sides.matching);
	shared_units_free(&comparison->sides.shared);
	forget_drifts(comparison);
	free(comparison);
}

const struct comparison_side *comparison_side(const struct comparison *comparison, enum side side)
{
	return &comparison->sides.side[side];
}

void comparison_swap(struct comparison *comparison)
{
	const struct comparison_side first = comparison->sides.side[SIDE_A];
	const int64_t granularity = comparison->granularities[SIDE_A];

	comparison->sides.side[SIDE_A] = comparison->sides.side[SIDE_B];
	comparison->sides.side[SIDE_B] = first;
	comparison->granularities[SIDE_A] = comparison->granularities[SIDE_B];
	comparison->granularities[SIDE_B] = granularity;
	matching_swap(&comparison->sides.matching);
	shared_units_free(&comparison->sides.shared);
	forget_drifts(comparison);
}

void comparison_keep_common(struct comparison *comparison)
{
	comparison->sides.common = true;
}

bool comparison_keeps_common(const struct comparison *comparison)
{
	return comparison->sides.common;
}

bool comparison_keeps_all(const struct comparison *comparison)
{
	const size_t *only = comparison->sides.shared.only;

	return !comparison->sides.common || only[SIDE_A] + only[SIDE_B] == 0;
}

const struct shared_units *comparison_shared_units(struct comparison *comparison,
						   const struct progress *progress)
{
	return sides_share_units(&comparison->sides, progress) ? &comparison->sides.shared : NULL;
}

static uint32_t runs_of(const struct comparison *comparison, enum side side)
{
	return trace_run_count(comparison->sides.side[side].trace);
}

bool comparison_is_tested(const struct comparison *comparison)
{
	return runs_of(comparison, SIDE_A) >= COMPARISON_RUNS_NEEDED &&
	       runs_of(comparison, SIDE_B) >= COMPARISON_RUNS_NEEDED;
}

label_id comparison_joint_label(const struct comparison *comparison, enum side side, label_id own)
{
	return matching_relabel(&comparison->sides.matching, side, own);
}

size_t comparison_own_labels(const struct comparison *comparison, enum side side, label_id joint,
			     label_id *first)
{
	const struct matching *matching = &comparison->sides.matching;
	size_t count = 0;

	for (size_t i = 0; i < matching->joined_count; i++)
		if (matching->joined[i].side == side && matching->joined[i].joint == joint &&
		    count++ == 0)
			*first = matching->joined[i].original;
	return count;
}

struct scope comparison_own_scope(const struct comparison *comparison, enum side side,
				  const struct scope *joint)
{
	struct scope own = *joint;

	for (size_t i = 0; comparison && i < own.term_count; i++)
		if (own.terms[i].label != LABEL_NONE)
			comparison_own_labels(comparison, side, joint->terms[i].label,
					      &own.terms[i].label);
	return own;
}

bool comparison_splices(const struct comparison *comparison)
{
	return comparison->sides.matching.spliced;
}

static struct samples samples_for(const struct comparison *comparison, const struct table *table,
				  enum metric metric)
{
	const uint32_t runs[2] = { runs_of(comparison, SIDE_A), runs_of(comparison, SIDE_B) };

	return samples_new(table, metric, runs);
}

static void keep_drift(struct comparison *comparison, const struct samples *timers)
{
	if (!comparison->has_drift[timers->metric])
		comparison->drifts[timers->metric] = drift_measure(timers);
	comparison->has_drift[timers->metric] = true;
}

/* NULL if cancelled. */
static const struct drift *drift_of(struct comparison *comparison, enum metric clock,
				    const struct progress *progress)
{
	const struct query query = { .by = LABEL_TIMER };
	struct table *table = comparison->has_drift[clock]
				      ? NULL
				      : sides_join(&comparison->sides, &query, progress);

	if (table) {
		struct samples samples = samples_for(comparison, table, clock);

		if (sides_sample(&comparison->sides, &query, &samples, progress))
			keep_drift(comparison, &samples);
		samples_free(&samples);
		table_free(table);
	}
	return comparison->has_drift[clock] ? &comparison->drifts[clock] : NULL;
}

struct verdict_job {
	struct table *table;
	struct samples samples;
	bool self;
	const struct drift *drift;
};

static void judge_job(void *context, unsigned worker, size_t index)
{
	const struct verdict_job *job = context;

	(void)worker, (void)index;
	verdict_judge_table(job->table, &job->samples, job->self, job->drift);
}

static bool test_rows(struct comparison *comparison, const struct query *query, struct table *table,
		      struct measure tested, const struct progress *progress)
{
	struct verdict_job job = { table, samples_for(comparison, table, tested.metric),
				   tested.self, NULL };
	bool done = sides_sample(&comparison->sides, query, &job.samples, progress);

	if (done && query->by == LABEL_TIMER && !query->nested && !query->relabel &&
	    scope_is_whole(&query->scope))
		keep_drift(comparison, &job.samples);
	job.drift = done ? drift_of(comparison, tested.metric, progress) : NULL;
	done = job.drift && parallel_for(1, judge_job, &job, progress);
	samples_free(&job.samples);
	return done;
}

/* Adds each run's CPU time to `times`. False if some run has none. */
static bool sample_builds(const struct trace *trace, double *times)
{
	for (uint32_t run = 0; run < trace_run_count(trace); run++) {
		for (size_t i = 0; i < builds_count(trace); i++) {
			const struct build *build = builds_at(trace, i);

			if (build->run != trace_run(trace, run))
				continue;
			if (!(build->whole.known & HAS_CPU))
				return false;
			times[run] += (double)build->whole.cpu;
		}
		if (times[run] <= 0)
			return false;
	}
	return true;
}

bool comparison_build_cpu(struct comparison *comparison, int64_t means[2],
			  struct judgement *judgement)
{
	const struct comparison_side *sides = comparison->sides.side;
	const uint32_t runs_a = runs_of(comparison, SIDE_A), runs_b = runs_of(comparison, SIDE_B);
	const struct samples runs = { .metric = METRIC_CPU,
				      .runs = { runs_a, runs_b },
				      .all_runs = runs_a + runs_b };
	double *times = xcalloc(runs.all_runs, sizeof(*times));
	const bool known = sample_builds(sides[SIDE_A].trace, times) &&
			   sample_builds(sides[SIDE_B].trace, times + runs_a);

	*judgement = (struct judgement){ 0 };
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		means[side] = (int64_t)fmin(samples_mean(&runs, times, side), 0x1p62);
	if (known && comparison_is_tested(comparison))
		*judgement =
			verdict_judge_total(&runs, times, drift_of(comparison, METRIC_CPU, NULL));
	free(times);
	return known;
}

struct table *comparison_join(struct comparison *comparison, const struct query *query,
			      const struct progress *progress)
{
	struct table *table = sides_join(&comparison->sides, query, progress);

	if (table)
		granularity_mark_rows(table, comparison->granularities);
	return table;
}

struct table *comparison_query(struct comparison *comparison, const struct query *query,
			       struct measure tested, const struct progress *progress)
{
	struct table *table = comparison_join(comparison, query, progress);

	if (!table || !comparison_is_tested(comparison) || query->one_run)
		return table;
	tested = measure_shared_clock(table, tested);
	if (!table_change(table, TABLE_TOTAL, tested).known ||
	    test_rows(comparison, query, table, tested, progress))
		return table;
	table_free(table);
	return NULL;
}
