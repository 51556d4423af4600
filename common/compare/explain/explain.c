#include "common/compare/explain/explain.h"

#include <math.h>
#include <stdlib.h>

#include "common/compare/explain/cause_chain.h"
#include "common/compare/explain/metadata.h"
#include "common/compare/explain/moved_time.h"
#include "common/compare/startup.h"
#include "common/trace/builds.h"

/* A change of the total that would matter if it were real. */
#define NOTABLE_PERCENT 5
/* If neither side has this share of its time in timers that both have, phases are compared. */
#define LEAST_SHARED 0.25

static bool is_peak(const struct table *table, struct measure measure)
{
	const unsigned known = table_figures(table, TABLE_TOTAL, SIDE_A, false)->known |
			       table_figures(table, TABLE_TOTAL, SIDE_B, false)->known;

	return !metric_adds_up(measure.metric) ||
	       (measure.metric == METRIC_MEMORY && known & MEMORY_IS_PEAK);
}

static void choose_measure(struct explanation *explanation, const struct table *tree,
			   struct measure wanted)
{
	const bool known = table_change(tree, TABLE_TOTAL, wanted).known;

	explanation->measure = known ? wanted : measure_shared_clock(tree, wanted);
	explanation->measure.self = false;
	if (known || !metric_is_clock(wanted.metric) ||
	    explanation->measure.metric == wanted.metric)
		return;

	const bool in_a = table_value(tree, TABLE_TOTAL, SIDE_A, wanted).known;
	const bool in_b = table_value(tree, TABLE_TOTAL, SIDE_B, wanted).known;

	strings_add(&explanation->warnings, "%s %s, so the total change is in %s",
		    in_a   ? "B has no"
		    : in_b ? "A has no"
			   : "neither side has",
		    metric_table[wanted.metric].noun,
		    metric_table[explanation->measure.metric].noun);
}

static void take_total(struct explanation *explanation, const struct table *tree)
{
	explanation->change = table_change(tree, TABLE_TOTAL, explanation->measure);
	explanation->has_percent = table_change_percent(tree, TABLE_TOTAL, explanation->measure,
							&explanation->percent);
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const struct rows *rows = table_rows(tree, side);

		explanation->empty[side] = rows_count(rows) == 0 &&
					   rows_total(rows)->elapsed == 0 &&
					   rows_total(rows)->cpu == 0;
	}
	if (explanation->empty[SIDE_A] && explanation->empty[SIDE_B]) {
		explanation->change = (struct value){ 0 };
		explanation->obstacle = "both sides are empty";
	} else if (explanation->empty[SIDE_A] || explanation->empty[SIDE_B]) {
		strings_add(&explanation->warnings, "%c is empty, so there is nothing to match",
			    explanation->empty[SIDE_A] ? 'A' : 'B');
		if (!explanation->change.known)
			explanation->obstacle =
				explanation->empty[SIDE_A] ? "A is empty" : "B is empty";
	}
	if (!explanation->change.known && !explanation->obstacle)
		explanation->obstacle = "the sides have no clock in common";
}

static bool is_on_both_sides(const struct table *table, uint32_t row)
{
	return table_figures(table, row, SIDE_A, false) && table_figures(table, row, SIDE_B, false);
}

bool explain_nothing_in_common(const struct table *table)
{
	bool named[2] = { false, false };

	for (uint32_t row = 0; row < table_count(table); row++) {
		if (label_kind(table_key(table, row).label) == LABEL_REMAINDER)
			continue;
		if (is_on_both_sides(table, row))
			return false;
		named[table_figures(table, row, SIDE_A, false) ? SIDE_A : SIDE_B] = true;
	}
	return named[SIDE_A] && named[SIDE_B];
}

static void take_matched(struct explanation *explanation, const struct table *tree)
{
	const struct measure self = measure_shared_clock(tree, (struct measure){ .self = true });
	double matched = 0, all = 0;

	if (explanation->obstacle || explanation->empty[SIDE_A] || explanation->empty[SIDE_B])
		return;
	for (uint32_t row = 0; row < table_count(tree); row++) {
		const double time = fabs((double)table_value(tree, row, SIDE_A, self).amount) +
				    fabs((double)table_value(tree, row, SIDE_B, self).amount);

		if (table_key(tree, row).aside)
			continue;
		all += time;
		matched += is_on_both_sides(tree, row) ? time : 0;
	}
	if (all == 0)
		return;
	explanation->has_matched = true;
	explanation->matched = explain_nothing_in_common(tree) ? 0 : 100 * (matched / all);
	strings_add(&explanation->notes, "%.0f%% of the time matched", floor(explanation->matched));
}

static void take_verdict(struct explanation *explanation, const struct table *timers)
{
	const struct judgement *total = table_judgement(timers, TABLE_TOTAL);
	const double baseline =
		(double)table_value(timers, TABLE_TOTAL, SIDE_A, explanation->measure).amount;

	explanation->verdict = total->verdict;
	explanation->unsure = total->unsure;
	explanation->has_interval = total->has_spread && baseline > 0;
	if (explanation->has_interval) {
		explanation->low_percent = 100 * (double)total->interval.low / baseline;
		explanation->high_percent = 100 * (double)total->interval.high / baseline;
	}
	if (explanation->measure.metric == METRIC_ELAPSED && measure_waited(timers) &&
	    explanation->high_percent - explanation->low_percent >= 2 * NOTABLE_PERCENT)
		strings_add(&explanation->notes,
			    "the runs were kept waiting: CPU time will show smaller changes");
	if (total->unsure && explanation->has_percent &&
	    fabs(explanation->percent) >= NOTABLE_PERCENT)
		strings_add(&explanation->notes,
			    "these runs cannot tell this change from noise: take more");
}

/* One side is enough: -O0 has few of the passes of -O2, yet those that it has are the same. */
static bool shares_few_timers(const struct table *timers, struct measure self)
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		double shared = 0, all = 0;

		for (uint32_t row = 0; row < table_count(timers); row++) {
			const struct row_key key = table_key(timers, row);
			const double time =
				fabs((double)table_value(timers, row, side, self).amount);

			if (key.aside || label_kind(key.label) == LABEL_REMAINDER)
				continue;
			all += time;
			shared += is_on_both_sides(timers, row) ? time : 0;
		}
		if (shared >= LEAST_SHARED * all)
			return false;
	}
	return true;
}

static bool has_named_phase(const struct table *phases, enum side side)
{
	const label_id other = grouping_remainder(grouping_of(LABEL_PHASE));

	for (uint32_t row = 0; row < table_count(phases); row++)
		if (table_key(phases, row).label != other &&
		    table_figures(phases, row, side, false))
			return true;
	return false;
}

/* The table of phases, if the sides are better compared by those. Otherwise NULL. */
static struct table *phases_instead(struct cause_search *search, const struct table *timers,
				    struct measure self)
{
	if (!shares_few_timers(timers, measure_shared_clock(timers, self)))
		return NULL;

	struct table *phases = causes_query(search, LABEL_PHASE, self);

	if (phases && has_named_phase(phases, SIDE_A) && has_named_phase(phases, SIDE_B))
		return phases;
	table_free(phases);
	return NULL;
}

static bool take_timers(struct explanation *explanation, struct cause_search *search,
			const struct table *tree)
{
	struct measure self = explanation->measure;

	self.self = true;

	struct table *timers = causes_query(search, LABEL_TIMER, self);

	if (!timers)
		return false;

	struct table *phases = phases_instead(search, timers, self);

	explanation->by_phase = phases != NULL;
	search->timer_kind = phases ? LABEL_PHASE : LABEL_TIMER;
	if (phases)
		strings_add(&explanation->notes,
			    "the sides have few timers in common, so they are compared by phase");
	else if (explain_nothing_in_common(timers))
		strings_add(&explanation->warnings,
			    "the sides have no timer in common, so only their totals compare");
	take_verdict(explanation, timers);
	if (search->compilers_differ)
		search->moved = moved_time_find(tree, explanation->measure,
						explanation->verdict != VERDICT_SAME);
	search->measure = explanation->measure;
	search->direction = explanation->change.amount < 0 ? -1 : 1;

	char *gap = startup_describe_gap(search->comparison, timers);

	/* No row holds a share of a change in what was timed, nor of peaks, which do not add up. */
	if (gap)
		strings_take(&explanation->warnings, gap);
	else if (explanation->change.known && !is_peak(tree, explanation->measure))
		cause_chain_fill(explanation, search, phases ? phases : timers);
	table_free(phases);
	table_free(timers);
	return !search->cancelled;
}

/* Work that only one side did is the commonest reason for a large change of a build. */
static void take_units(struct explanation *explanation, const struct shared_units *shared,
		       bool common)
{
	if (explanation->empty[SIDE_A] || explanation->empty[SIDE_B])
		return;
	explanation->common = common;
	explanation->shared_units = shared->count;
	explanation->different_work = shared->different_work && !common;
	if (explanation->different_work)
		strings_take(&explanation->warnings, shared_units_describe(shared));
	if (common)
		strings_add(&explanation->notes, "only the %zu unit%s in both sides %s compared",
			    shared->count, shared->count == 1 ? "" : "s",
			    shared->count == 1 ? "is" : "are");
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		const size_t only = shared->only[side];

		if (only > 0)
			strings_add(&explanation->notes, "%zu unit%s only in %c", only,
				    only == 1 ? " is" : "s are", "AB"[side]);
	}
}

static double compilers_percent(const struct explanation *explanation)
{
	return explanation->has_percent && metric_is_clock(explanation->measure.metric) &&
			       explanation->verdict != VERDICT_SAME
		       ? explanation->percent
		       : 0;
}

struct explanation *explain(struct comparison *comparison, const struct scope *scope,
			    struct measure measure, const struct progress *progress)
{
	struct cause_search search = { .comparison = comparison, .progress = progress };

	if (scope)
		search.scope = *scope;

	const struct query query = { .by = LABEL_TIMER, .nested = true, .scope = search.scope };
	const struct shared_units *shared = comparison_shared_units(comparison, progress);
	struct table *tree = shared ? comparison_join(comparison, &query, progress) : NULL;

	if (!tree)
		return NULL;

	struct explanation *explanation = xcalloc(1, sizeof(*explanation));

	explanation->tested = comparison_is_tested(comparison);
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		explanation->runs[side] = trace_run_count(comparison_side(comparison, side)->trace);
	choose_measure(explanation, tree, measure);
	take_total(explanation, tree);
	take_matched(explanation, tree);
	if (!scope_has_kind(&search.scope, LABEL_UNIT))
		take_units(explanation, shared, comparison_keeps_common(comparison));
	if (comparison_splices(comparison))
		strings_add(&explanation->notes, "pass managers differ and are left out");
	metadata_compare(explanation, comparison, shared);
	search.compilers_differ = !explanation->same_compiler;
	if (builds_are_all(comparison_side(comparison, SIDE_A)->trace) &&
	    builds_are_all(comparison_side(comparison, SIDE_B)->trace))
		explanation->obstacle = "neither side has a unit, so only their steps are compared";

	/* Two builds are not alike once units have had to be left out. */
	const bool whole = scope_is_whole(&query.scope) && comparison_keeps_all(comparison);
	const bool done = take_timers(explanation, &search, tree) &&
			  (!whole || build_change_find(&explanation->build, comparison,
						       compilers_percent(explanation), progress));

	table_free(tree);
	map_free(&search.moved);
	if (done)
		return explanation;
	explanation_free(explanation);
	return NULL;
}

void explanation_free(struct explanation *explanation)
{
	if (!explanation)
		return;
	for (size_t i = 0; i < explanation->difference_count; i++) {
		free(explanation->differences[i].key);
		free(explanation->differences[i].value[SIDE_A]);
		free(explanation->differences[i].value[SIDE_B]);
	}
	free(explanation->differences);
	free(explanation->compilers);
	strings_free(&explanation->notes);
	strings_free(&explanation->warnings);
	free(explanation);
}
