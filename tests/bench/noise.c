/*
 * Usage: noise FOLDER...
 * Each folder holds a.pt and b.pt, six runs each of one compile. Every way of splitting those
 * twelve runs in two is compared as it is, and again with one pass of one side made slower.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/compare/comparison.h"
#include "common/load/load.h"
#include "common/trace/datafile.h"
#include "tests/bench/target.h"

#define RUNS 12
#define PASS_SHARE 0.05
#define SLOWDOWN 1.3
#define MOST_FALSE_ALARMS 5.0 /* percent */
#define LEAST_FOUND 90.0

static const struct query timers = { .by = LABEL_TIMER };

/* The clocks in which the slower pass is looked for. */
static const struct clock {
	const char *name;
	struct measure measure;
} clocks[] = {
	{ "elapsed", { METRIC_ELAPSED, 0, true } },
	{ "CPU", { METRIC_CPU, 0, true } },
};

/* The views in which a false alarm is looked for. */
static const struct view {
	const char *name;
	struct query query;
	struct measure measure;
} views[] = {
	{ "tree", { .by = LABEL_TIMER, .nested = true }, { METRIC_ELAPSED, 0, false } },
	{ "timers, self", { .by = LABEL_TIMER }, { METRIC_ELAPSED, 0, true } },
	{ "timers, user", { .by = LABEL_TIMER }, { METRIC_USER, 0, false } },
	{ "timers, system", { .by = LABEL_TIMER }, { METRIC_SYSTEM, 0, false } },
	{ "functions", { .by = LABEL_FUNCTION }, { METRIC_ELAPSED, 0, false } },
};

/* Each run's two summaries, with its units added up. */
struct runs {
	struct tree timers[RUNS], subjects[RUNS];
};

struct outcomes {
	unsigned splits, alarms[COUNT_OF(views)], found[COUNT_OF(clocks)];
	bool has_cpu; /* else its views would only repeat those of elapsed time */
};

static void read_side(struct runs *runs, const char *folder, enum side side)
{
	char *path = xasprintf("%s/%c.pt", folder, "ab"[side]), *error;
	struct trace *trace = load_trace((const char *const *)&path, 1, NULL, &error);
	struct tree unit = { 0 };

	if (!trace)
		errx(2, "%s", error);
	if (trace_run(trace, trace_run_count(trace) - 1) != RUNS / 2 - 1)
		errx(2, "%s: %d runs are needed", path, RUNS / 2);
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const uint32_t run = 2 * trace_unit(trace, i)->run + side;

		trace_read_unit(trace, i, &unit);
		tree_merge(&runs->timers[run], &unit, PT_TIMERS_ONLY);
		tree_merge(&runs->subjects[run], &unit, PT_SUBJECTS_ONLY);
	}
	tree_free(&unit);
	trace_free(trace);
	free(path);
}

/* A trace of the runs whose bits are set in `chosen`. */
static struct trace *trace_of(const struct tree *trees, unsigned chosen)
{
	struct datafile *source = datafile_new("runs");

	for (uint32_t run = 0; run < RUNS; run++)
		if (chosen >> run & 1)
			datafile_add_unit(source, "unit", &trees[run])->run = run;
	return trace_from_datafiles("runs", &source, 1);
}

static struct table *compare(struct trace *a, struct trace *b, const struct query *query,
			     struct measure measure)
{
	struct comparison *comparison = comparison_new(&(struct comparison_side){ .trace = a },
						       &(struct comparison_side){ .trace = b });
	struct table *table = comparison_query(comparison, query, measure, NULL);

	comparison_free(comparison);
	trace_free(a);
	trace_free(b);
	return table;
}

static bool is_flagged(const struct table *table, uint32_t row)
{
	const enum verdict verdict = table_judgement(table, row)->verdict;

	return verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
}

static bool raises_alarm(const struct runs *runs, unsigned split, const struct view *view)
{
	const struct tree *trees = view->query.by == LABEL_TIMER ? runs->timers : runs->subjects;
	struct table *table = compare(trace_of(trees, split), trace_of(trees, ~split), &view->query,
				      view->measure);
	bool alarm = is_flagged(table, TABLE_TOTAL);

	for (uint32_t row = 0; row < table_count(table); row++)
		alarm |= is_flagged(table, row);
	table_free(table);
	return alarm;
}

/* The timer whose self time is nearest to PASS_SHARE. */
static label_id choose_pass(const struct runs *runs, double *share)
{
	struct trace *trace = trace_of(runs->timers, ~0u);
	struct rows *rows = query_run(trace, &timers, NULL);
	label_id pass = LABEL_NONE;

	*share = INFINITY;
	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);
		const double own = (double)row->self.elapsed / (double)rows_total(rows)->elapsed;

		if (!row->key.aside && label_kind(row->key.label) == LABEL_TIMER &&
		    fabs(own - PASS_SHARE) < fabs(*share - PASS_SHARE)) {
			pass = row->key.label;
			*share = own;
		}
	}
	rows_free(rows);
	trace_free(trace);
	return pass;
}

static void slow_down(struct tree *slowed, const struct tree *run, label_id pass)
{
	tree_reset(slowed);
	tree_merge(slowed, run, PT_TIMERS_ONLY);
	for (struct node *node = slowed->nodes; node < slowed->nodes + slowed->node_count; node++) {
		if (node->label != pass || node->aside)
			continue;
		node->self.elapsed = llround((double)node->self.elapsed * SLOWDOWN);
		node->self.cpu = llround((double)node->self.cpu * SLOWDOWN);
		node->self.user =
			node->self.known & HAS_SPLIT ? node->self.cpu - node->self.system : 0;
	}
}

static bool applies(const struct outcomes *outcomes, struct measure measure)
{
	return measure.metric == METRIC_ELAPSED || outcomes->has_cpu;
}

static bool is_found(const struct runs *runs, const struct tree *slowed, unsigned split,
		     label_id pass, struct measure measure)
{
	struct table *table =
		compare(trace_of(runs->timers, split), trace_of(slowed, ~split), &timers, measure);
	uint32_t *order = table_order(table, &(struct sort){ .measure = measure }, NULL);
	const bool found = table_key(table, order[0]).label == pass &&
			   table_judgement(table, order[0])->verdict == VERDICT_SLOWER;

	free(order);
	table_free(table);
	return found;
}

static void judge_splits(struct outcomes *outcomes, const struct runs *runs, label_id pass)
{
	struct tree slowed[RUNS] = { 0 };

	for (uint32_t run = 0; run < RUNS; run++)
		slow_down(&slowed[run], &runs->timers[run], pass);
	/* The last run is always in B, as swapping the sides would tell nothing new. */
	for (unsigned split = 0; split < 1u << (RUNS - 1); split++) {
		if (__builtin_popcount(split) != RUNS / 2)
			continue;
		outcomes->splits++;
		for (size_t view = 0; view < COUNT_OF(views); view++)
			if (applies(outcomes, views[view].measure))
				outcomes->alarms[view] += raises_alarm(runs, split, &views[view]);
		for (size_t clock = 0; clock < COUNT_OF(clocks); clock++)
			if (applies(outcomes, clocks[clock].measure))
				outcomes->found[clock] +=
					is_found(runs, slowed, split, pass, clocks[clock].measure);
	}
	for (uint32_t run = 0; run < RUNS; run++)
		tree_free(&slowed[run]);
}

static void judge_set(struct outcomes *outcomes, const char *folder)
{
	struct runs runs = { 0 };
	const struct outcomes before = *outcomes;
	double share;

	for (uint32_t run = 0; run < RUNS; run++) {
		tree_reset(&runs.timers[run]);
		tree_reset(&runs.subjects[run]);
	}
	read_side(&runs, folder, SIDE_A);
	read_side(&runs, folder, SIDE_B);

	const label_id pass = choose_pass(&runs, &share);

	outcomes->has_cpu =
		runs.timers[0].nodes[runs.timers[0].node_count - 1].self.known & HAS_CPU;
	judge_splits(outcomes, &runs, pass);
	printf("  a set of %u splits: %u false alarms in the tree; %s (%.1f%%) found in %u\n",
	       outcomes->splits - before.splits, outcomes->alarms[0] - before.alarms[0],
	       label_name(pass), 100 * share, outcomes->found[0] - before.found[0]);
	for (uint32_t run = 0; run < RUNS; run++) {
		tree_free(&runs.timers[run]);
		tree_free(&runs.subjects[run]);
	}
}

int main(int argc, char **argv)
{
	struct outcomes outcomes = { 0 };

	if (argc < 2)
		errx(2, "usage: noise FOLDER...");
	for (int i = 1; i < argc; i++)
		judge_set(&outcomes, argv[i]);
	for (size_t i = 0; i < COUNT_OF(views); i++)
		if (applies(&outcomes, views[i].measure))
			target_check(100.0 * outcomes.alarms[i] / outcomes.splits, AT_MOST,
				     MOST_FALSE_ALARMS, "%% false alarms: %s", views[i].name);
	for (size_t i = 0; i < COUNT_OF(clocks); i++)
		if (applies(&outcomes, clocks[i].measure))
			target_check(100.0 * outcomes.found[i] / outcomes.splits, AT_LEAST,
				     LEAST_FOUND, "%% found and ranked first: %s", clocks[i].name);
	return target_exit_status();
}
