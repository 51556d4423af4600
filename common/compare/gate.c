#include "common/compare/gate.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/string_builder.h"
#include "common/compare/gate_obstacle.h"

/* A double cannot hold 0.1 exactly. This keeps growth of exactly the limit from exceeding it. */
#define ROUNDING 1e-12
/*
 * Growth that is neither shown nor ruled out passes only if it is not large. It is large if the
 * runs allow this many percentage points over the limit, and suggest half as many, on the average
 * of their means with and without the slowest.
 */
#define LARGE_POINTS 20
/* No machine is so busy. A program that waits more than this sleeps, or waits for its input. */
#define MOST_WAITING_FOR_A_CORE 0.95

/* A total that is held against the limit. */
struct figure {
	const char *what; /* "the total" */
	struct measure measure;
	int64_t baseline, change;
	struct judgement judgement;
	bool has_rows;
	bool mostly_noise; /* it counts only if it is over the limit beyond doubt */
	bool needs_runs;   /* and without a verdict it does not count at all */
};

static double percent_of(const struct figure *figure, int64_t amount)
{
	return figure->baseline > 0 ? 100.0 * (double)amount / (double)figure->baseline : 0;
}

static bool exceeds(const struct figure *figure, int64_t amount, double limit)
{
	return percent_of(figure, amount) > limit * (1 + ROUNDING);
}

static char *describe(const struct figure *figure, double limit, const char *ending)
{
	const struct interval interval = figure->judgement.interval;
	const int64_t estimate = figure->judgement.estimate;
	struct string_builder line = { 0 };

	string_builder_add(&line, "%s %s by %.2f%% (%s)", figure->what,
			   figure->change < 0 ? "fell" : "grew",
			   fabs(percent_of(figure, figure->change)), measure_name(figure->measure));
	if (!exceeds(figure, figure->change, limit))
		string_builder_add(&line, ", but grew by %.2f%% without the slowest runs",
				   percent_of(figure, estimate));
	string_builder_add(&line, ", over the limit of %g%%%s", limit, ending);
	if (figure->judgement.has_spread)
		string_builder_add(&line, "; the runs allow %+.1f%% to %+.1f%%",
				   percent_of(figure, interval.low),
				   percent_of(figure, interval.high));
	return string_builder_finish(&line);
}

/* The least net growth of the rows that changed beyond noise, in the grouping that shows most. */
static int64_t added_by_rows(const struct gate *gate, struct comparison *comparison,
			     struct measure measure)
{
	static const enum label_kind groupings[] = { LABEL_TIMER, LABEL_SUBJECT, LABEL_UNIT };
	int64_t most = 0;

	measure.self = true;
	for (size_t i = 0; i < COUNT_OF(groupings); i++) {
		const struct query query = { .by = groupings[i], .scope = gate->scope };
		struct table *table = comparison_query(comparison, &query, measure, NULL);
		int64_t net = 0;

		for (uint32_t row = 0; row < table_count(table); row++)
			if (table_holds_change(table, row) && !table_key(table, row).aside)
				net = saturating_add(net,
						     table_judgement(table, row)->interval.low);
		most = net > most ? net : most;
		table_free(table);
	}
	return most;
}

/* A pass needs a word if the printed figure is over the limit. */
static struct gate_result pass(const struct figure *figure, double limit, bool unsure)
{
	const char *excuse = " but within noise";

	if (!exceeds(figure, figure->change, limit))
		return (struct gate_result){ GATE_PASSED, unsure, NULL };
	if (figure->judgement.verdict == VERDICT_UNTESTED)
		excuse = " but most of it is waiting, so CPU time decides";
	else if (figure->mostly_noise)
		excuse = " but not beyond doubt, and much of it is waiting";
	else if (!exceeds(figure, figure->judgement.estimate, limit))
		excuse = " but only its slowest runs show it";
	return (struct gate_result){ GATE_PASSED, unsure, describe(figure, limit, excuse) };
}

/* For a figure whose interval holds the limit. */
static struct gate_result judge_unsure(const struct gate *gate, struct comparison *comparison,
				       const struct figure *figure)
{
	const struct judgement *judgement = &figure->judgement;
	const double limit = gate->limit;
	const bool mean_is_over = exceeds(figure, figure->change, limit);
	const int64_t rows = figure->has_rows && mean_is_over
				     ? added_by_rows(gate, comparison, figure->measure)
				     : 0;

	if (exceeds(figure, rows, limit)) {
		char *ending =
			xasprintf(", and the rows that changed beyond noise add at least %.2f%%",
				  percent_of(figure, rows));
		char *reason = describe(figure, limit, ending);

		free(ending);
		return (struct gate_result){ GATE_OVER_LIMIT, false, reason };
	}
	if (judgement->verdict == VERDICT_SLOWER && mean_is_over &&
	    exceeds(figure, judgement->estimate, limit))
		return (struct gate_result){ GATE_OVER_LIMIT, true,
					     describe(figure, limit, " and beyond noise") };
	if (exceeds(figure, judgement->undisturbed.high, limit + LARGE_POINTS) &&
	    exceeds(figure, judgement->estimate / 2 + figure->change / 2,
		    limit + LARGE_POINTS / 2.0))
		return (struct gate_result){ GATE_CANNOT_JUDGE, true,
					     describe(figure, limit,
						      ", but more runs are needed") };
	return pass(figure, limit, true);
}

static struct gate_result judge_figure(const struct gate *gate, struct comparison *comparison,
				       const struct figure *figure)
{
	const struct judgement *judgement = &figure->judgement;
	const double limit = gate->limit;
	const bool mean_is_over = exceeds(figure, figure->change, limit);

	if (judgement->verdict == VERDICT_UNTESTED && mean_is_over && !figure->needs_runs)
		return (struct gate_result){ GATE_OVER_LIMIT, false, describe(figure, limit, "") };
	if (judgement->verdict == VERDICT_UNTESTED)
		return pass(figure, limit, false);
	if (exceeds(figure, judgement->interval.low, limit))
		return (struct gate_result){ GATE_OVER_LIMIT, false,
					     describe(figure, limit, " and beyond noise") };
	if (!figure->mostly_noise && exceeds(figure, judgement->undisturbed.high, limit))
		return judge_unsure(gate, comparison, figure);
	return pass(figure, limit, false);
}

static int rank_of(const struct gate_result *result)
{
	if (result->outcome == GATE_OVER_LIMIT)
		return 2 * GATE_OVER_LIMIT + !result->unsure;
	return 2 * (int)result->outcome + (result->reason != NULL);
}

/* Keeps the graver of the two results, or else the earlier. */
static void add_figure(struct gate_result *result, const struct gate *gate,
		       struct comparison *comparison, const struct figure *figure)
{
	if (result->outcome == GATE_OVER_LIMIT && !result->unsure)
		return;

	struct gate_result own = judge_figure(gate, comparison, figure);
	const bool unsure = own.unsure || (result->unsure && own.outcome != GATE_OVER_LIMIT);

	if (rank_of(&own) > rank_of(result)) {
		free(result->reason);
		*result = own;
	} else {
		free(own.reason);
	}
	result->unsure = unsure;
}

/* `table` was tested in `measure`. */
static struct figure total_of(const struct gate *gate, const struct table *table,
			      struct measure measure)
{
	struct figure figure = {
		.what = scope_is_whole(&gate->scope) ? "the total" : "the scope",
		.measure = measure,
		.baseline = table_value(table, TABLE_TOTAL, SIDE_A, measure).amount,
		.change = table_change(table, TABLE_TOTAL, measure).amount,
		.has_rows = true,
	};

	if (metric_is_clock(measure.metric))
		figure.judgement = *table_judgement(table, TABLE_TOTAL);
	return figure;
}

static void add_cpu(struct gate_result *result, const struct gate *gate,
		    struct comparison *comparison)
{
	const struct measure cpu = { .metric = METRIC_CPU };
	const struct query query = { .by = LABEL_TIMER, .scope = gate->scope };
	struct table *table = comparison_query(comparison, &query, cpu, NULL);
	const struct figure figure = total_of(gate, table, cpu);

	add_figure(result, gate, comparison, &figure);
	table_free(table);
}

static void add_build(struct gate_result *result, const struct gate *gate,
		      struct comparison *comparison)
{
	struct figure figure = { .what = "the whole build", .measure = { .metric = METRIC_CPU } };
	int64_t means[2];

	if (!comparison_build_cpu(comparison, means, &figure.judgement))
		return;
	figure.baseline = means[SIDE_A];
	figure.change = means[SIDE_B] - means[SIDE_A];
	add_figure(result, gate, comparison, &figure);
}

static struct gate_result judge_figures(const struct gate *gate, struct comparison *comparison,
					const struct table *table, struct measure measure)
{
	struct gate_result result = { GATE_PASSED, false, NULL };
	struct figure total = total_of(gate, table, measure);

	total.mostly_noise = measure.metric == METRIC_ELAPSED && measure_waited(table) &&
			     fmin(measure_waiting(table, SIDE_A), measure_waiting(table, SIDE_B)) <
				     MOST_WAITING_FOR_A_CORE;
	total.needs_runs = total.mostly_noise && gate->any_clock && measure_mostly_waited(table);
	add_figure(&result, gate, comparison, &total);
	if (total.mostly_noise)
		add_cpu(&result, gate, comparison);
	if ((measure.metric == METRIC_ELAPSED || measure.metric == METRIC_CPU) &&
	    scope_is_whole(&gate->scope) && comparison_keeps_all(comparison))
		add_build(&result, gate, comparison);
	return result;
}

/* A few missing units are taken for deleted files, but may just not have been rebuilt. */
static void tell_hidden_growth(struct gate_result *result, const struct gate *gate,
			       struct comparison *comparison)
{
	const struct shared_units *shared = comparison_shared_units(comparison, NULL);
	const double *time = shared->time,
		     percent = 100 * (time[SIDE_B] / fmax(time[SIDE_A], 1) - 1);

	if (shared->only[SIDE_A] == 0 || percent <= gate->limit ||
	    comparison_keeps_common(comparison))
		return;

	char *earlier = result->reason;

	result->reason = xasprintf(
		"%s%sthe units that both sides have grew by %.2f%%, but B lacks %zu "
		"of A's; if B is an incremental build, use --common",
		earlier ? earlier : "", earlier ? "; " : "", percent, shared->only[SIDE_A]);
	free(earlier);
}

struct gate_result gate_judge(const struct gate *gate, struct comparison *comparison)
{
	/* A build system's log has steps, but no units. */
	const bool has_units = trace_unit_count(comparison_side(comparison, SIDE_A)->trace) > 0;
	const struct query query = { .by = has_units ? LABEL_TIMER : LABEL_STEP,
				     .scope = gate->scope };
	struct measure measure = { gate->measure.metric, gate->measure.counter, false };
	struct table *table = comparison_query(comparison, &query, measure, NULL);

	if (gate->any_clock)
		measure = measure_shared_clock(table, measure);

	struct gate_result result = { GATE_CANNOT_JUDGE, false,
				      gate_obstacle(comparison, &gate->scope, table, measure) };

	if (!result.reason) {
		result = judge_figures(gate, comparison, table, measure);
		/* An incomplete B can show growth, but cannot show that there was none. */
		if (result.outcome != GATE_OVER_LIMIT &&
		    gate_obstacle_is_incomplete(comparison, table, measure, SIDE_B)) {
			free(result.reason);
			result = (struct gate_result){ GATE_CANNOT_JUDGE, false,
						       xstrdup("the total of B is incomplete") };
		}
		if (result.outcome == GATE_PASSED && has_units && scope_is_whole(&gate->scope))
			tell_hidden_growth(&result, gate, comparison);
	}
	table_free(table);
	return result;
}
