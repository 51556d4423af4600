#include "common/compare/gate_obstacle.h"

#include <stdlib.h>

#include "common/compare/startup.h"
#include "common/trace/builds.h"

static char *find_failure(const struct trace *trace, char name)
{
	const struct builds_summary summary = builds_summary(trace);
	const size_t failed = summary.losses[LOSS_FAILED], lost = summary.losses[LOSS_NOT_RECORDED];

	if (summary.status > 0)
		return xasprintf("the build of %c failed with status %d", name,
				 (int)summary.status);
	if (failed > 0)
		return xasprintf("%zu compile%s of %c failed", failed, failed == 1 ? "" : "s",
				 name);
	if (lost > 0)
		return xasprintf("%zu compile%s of %c could not be recorded", lost,
				 lost == 1 ? "" : "s", name);
	return summary.unfinished ? xasprintf("the build of %c did not finish", name) : NULL;
}

static char *find_uneven_runs(const struct trace *trace, const struct scope *scope, char name)
{
	size_t fewest, most;

	shared_units_count_by_run(trace, scope, &fewest, &most);
	if (fewest == most)
		return NULL;
	return xasprintf("the runs of %c are not the same work: they have from %zu to %zu units",
			 name, fewest, most);
}

/* Units that a damaged side lacks are more likely lost than deleted. */
static char *find_lost_units(const struct trace *trace, char name, size_t missing)
{
	struct warnings losses = trace_list_losses(trace);
	char *reason = NULL;

	if (missing > 0 && losses.count > 0)
		reason = xasprintf("%c may have lost the %zu unit%s that it lacks: %s: %s", name,
				   missing, missing == 1 ? "" : "s", losses.items[0].about,
				   losses.items[0].text);
	warnings_free(&losses);
	return reason;
}

static struct shared_units share_units_in(struct comparison *comparison, const struct scope *scope)
{
	struct table *units = comparison_join(
		comparison, &(struct query){ .by = LABEL_UNIT, .scope = *scope }, NULL);
	const struct shared_units shared = shared_units_count(units);

	table_free(units);
	return shared;
}

static char *find_other_work(struct comparison *comparison, const struct scope *scope)
{
	const bool names_units = scope_has_kind(scope, LABEL_UNIT);
	const struct shared_units shared = names_units ? share_units_in(comparison, scope)
						       : *comparison_shared_units(comparison, NULL);
	char *reason = NULL;

	/* A scope that B lacks altogether passes. */
	if (names_units && shared.count + shared.only[SIDE_B] == 0)
		return NULL;
	for (enum side side = SIDE_A; !reason && side <= SIDE_B; side++)
		reason = find_lost_units(comparison_side(comparison, side)->trace, "AB"[side],
					 shared.only[!side]);
	if (!reason && shared.different_work && !comparison_keeps_common(comparison))
		reason = shared_units_describe(&shared);
	return reason;
}

static bool is_empty(const struct table *table, enum side side)
{
	const struct rows *rows = table_rows(table, side);

	return rows_count(rows) == 0 && rows_total(rows)->elapsed == 0 &&
	       rows_total(rows)->cpu == 0;
}

static char *find_missing_figure(const struct table *table, struct measure measure, bool scoped)
{
	const struct value baseline = table_value(table, TABLE_TOTAL, SIDE_A, measure);
	const struct value change = table_change(table, TABLE_TOTAL, measure);

	if (is_empty(table, SIDE_A))
		return xstrdup(scoped ? "A has nothing in the scope" : "A is empty");
	if (is_empty(table, SIDE_B) && !scoped)
		return xstrdup("B is empty");
	if (!baseline.known || !change.known)
		return xasprintf("%c has no total of '%s'; choose another with --sort",
				 baseline.known ? 'B' : 'A', measure_name(measure));
	if (baseline.amount < 0 || (baseline.amount == 0 && change.amount > 0))
		return xstrdup(baseline.amount < 0 ? "the baseline is negative"
						   : "the baseline is 0");
	return NULL;
}

bool gate_obstacle_is_incomplete(struct comparison *comparison, const struct table *table,
				 struct measure measure, enum side side)
{
	const struct trace *trace = comparison_side(comparison, side)->trace;

	for (size_t i = 0; i < trace_unit_count(trace); i++)
		if (!trace_unit(trace, i)->finished)
			return true;
	return table_value(table, TABLE_TOTAL, side, measure).partial;
}

char *gate_obstacle(struct comparison *comparison, const struct scope *scope,
		    const struct table *table, struct measure measure)
{
	char *reason = NULL;

	for (enum side side = SIDE_A; !reason && side <= SIDE_B; side++) {
		const struct trace *trace = comparison_side(comparison, side)->trace;

		reason = find_failure(trace, "AB"[side]);
		if (!reason)
			reason = find_uneven_runs(trace, scope, "AB"[side]);
	}
	if (!reason)
		reason = find_missing_figure(table, measure, !scope_is_whole(scope));
	if (!reason)
		reason = find_other_work(comparison, scope);
	if (!reason)
		reason = startup_describe_gap(comparison, table);
	if (!reason && gate_obstacle_is_incomplete(comparison, table, measure, SIDE_A))
		reason = xstrdup("the total of A is incomplete");
	return reason;
}
