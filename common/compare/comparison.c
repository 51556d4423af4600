#include "common/compare/comparison.h"

#include <stdlib.h>

#include "common/compare/granularity.h"
#include "common/compare/noise/drift_groups.h"
#include "common/compare/noise/verdict.h"
#include "common/compare/sides.h"

struct comparison {
	struct sides sides;
	int64_t granularities[2];
	/* The drift with no scope, kept for the clock that was last tested. */
	struct drift whole_drift;
	enum metric whole_drift_metric;
	bool has_whole_drift;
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

void comparison_free(struct comparison *comparison)
{
	if (!comparison)
		return;
	matching_free(&comparison->sides.matching);
	drift_free(&comparison->whole_drift);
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
	comparison->has_whole_drift = false;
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

static bool measure_whole_drift(struct comparison *comparison, enum metric metric,
				const struct progress *progress)
{
	const struct query query = { .by = LABEL_TIMER };

	if (comparison->has_whole_drift && comparison->whole_drift_metric == metric)
		return true;

	struct table *table = sides_join(&comparison->sides, &query, progress);

	if (!table)
		return false;

	struct samples samples = samples_for(comparison, table, metric);

	comparison->has_whole_drift = sides_sample(&comparison->sides, &query, &samples, progress);
	comparison->whole_drift_metric = metric;
	drift_free(&comparison->whole_drift);
	if (comparison->has_whole_drift)
		comparison->whole_drift = drift_measure(&samples, NULL);
	samples_free(&samples);
	table_free(table);
	return comparison->has_whole_drift;
}

/* Only timers have drift groups. For other rows the array stays NULL. False if cancelled. */
static bool find_drift_groups(struct comparison *comparison, struct query query,
			      const struct samples *samples, uint32_t **drift_groups,
			      const struct progress *progress)
{
	if (query.by != LABEL_TIMER)
		return true;
	if (query.nested) {
		*drift_groups = drift_groups_of(samples->table, samples->table, samples->metric);
		return true;
	}
	query.nested = true;

	struct table *tree = sides_join(&comparison->sides, &query, progress);

	if (!tree)
		return false;
	*drift_groups = drift_groups_of(samples->table, tree, samples->metric);
	table_free(tree);
	return true;
}

struct verdict_job {
	struct table *table;
	struct samples samples;
	uint32_t *drift_groups;
	bool self;
	const struct drift *outer;
};

static void judge_job(void *context, unsigned worker, size_t index)
{
	const struct verdict_job *job = context;
	struct drift drift = drift_measure(&job->samples, job->drift_groups);

	(void)worker, (void)index;
	verdict_judge_table(job->table, &job->samples, job->self, &drift, job->outer);
	drift_free(&drift);
}

static bool test_rows(struct comparison *comparison, const struct query *query, struct table *table,
		      struct measure tested, const struct progress *progress)
{
	static const struct drift none;
	const bool whole = scope_is_whole(&query->scope);
	struct verdict_job job = { .table = table,
				   .samples = samples_for(comparison, table, tested.metric),
				   .self = tested.self,
				   .outer = whole ? &none : &comparison->whole_drift };
	const bool done =
		(whole || measure_whole_drift(comparison, tested.metric, progress)) &&
		find_drift_groups(comparison, *query, &job.samples, &job.drift_groups, progress) &&
		sides_sample(&comparison->sides, query, &job.samples, progress) &&
		parallel_for(1, judge_job, &job, progress);

	free(job.drift_groups);
	samples_free(&job.samples);
	return done;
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
