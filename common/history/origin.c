#include "common/history/origin.h"

#include <stdlib.h>

#include "common/compare/explain/causes.h"

#define MAIN_SHARE 0.5

struct scope origin_scope(const struct series *series, const struct series_row *row,
			  label_id **path)
{
	struct scope scope = series->query.scope;

	*path = NULL;
	if (row == &series->total || series->query.relabel != NULL ||
	    series->query.by == LABEL_FILE || series->query.by == LABEL_STEP)
		return scope;
	if (series->query.by != LABEL_TIMER || !series->query.nested) {
		scope_add_label(&scope, row->key.label);
		scope.terms[scope.term_count - 1].innermost =
			series->query.by == LABEL_SUBJECT && !series->query.nested;
		return scope;
	}
	scope.path_length = row->depth + 1;
	scope.path_folded = series->query.folded;
	scope.path = *path = series_path(series, row);
	return scope;
}

static double share_of(int64_t part, int64_t whole)
{
	return (double)part / (double)whole;
}

/* The row that changed most in the direction of `whole`, of all or of those with `label`. */
static uint32_t most_changed(const struct table *table, label_id label, struct measure measure,
			     int64_t whole)
{
	uint32_t best = ROW_NONE;
	double most = 0;

	for (uint32_t row = 0; row < table_count(table); row++) {
		const double share = share_of(table_change(table, row, measure).amount, whole);

		if (share > most && (label == LABEL_NONE || table_key(table, row).label == label)) {
			most = share;
			best = row;
		}
	}
	return best;
}

static bool is_everywhere(const struct table *table, uint32_t row)
{
	return table_figures(table, row, SIDE_A, false) != NULL &&
	       table_figures(table, row, SIDE_B, false) != NULL;
}

/* Goes up the chain of includes to the first header that both sides have, or else to its top. */
static void follow_includes(struct origin *origin, const struct table *chains)
{
	const struct measure measure = origin->explanation->measure;
	uint32_t row = most_changed(chains, origin->source.label, measure, origin->change);

	if (row == ROW_NONE || is_everywhere(chains, row))
		return;
	for (uint32_t parent; (parent = table_key(chains, row).parent) != ROW_NONE; row = parent) {
		origin->through = table_key(chains, parent).label;
		if (is_everywhere(chains, parent))
			return;
	}
}

static bool find_source(struct origin *origin, struct comparison *comparison,
			const struct scope *scope, const struct progress *progress)
{
	const struct explanation *explanation = origin->explanation;
	struct cause_search search = { comparison, *scope, explanation->measure,
				       .direction = origin->change < 0 ? -1 : 1,
				       .progress = progress };
	const struct cause found = causes_find(&search, CAUSE_SUBJECT).first;

	/* If one pass holds most of the change in a function, the explanation names both. */
	if (share_of(found.change, origin->change) < MAIN_SHARE ||
	    (label_kind(found.label) == LABEL_FUNCTION && explanation->cause_count > 0 &&
	     share_of(explanation->causes[0].change, origin->change) >= MAIN_SHARE))
		return !search.cancelled;
	origin->source = found;
	if (label_kind(found.label) != LABEL_HEADER)
		return true;

	struct table *chains = comparison_join(
		comparison, &(struct query){ .by = LABEL_HEADER, .nested = true, .scope = *scope },
		progress);

	if (chains == NULL)
		return false;
	follow_includes(origin, chains);
	table_free(chains);
	return true;
}

static bool find_step(struct origin *origin, struct comparison *comparison,
		      const struct series *series, const struct progress *progress)
{
	struct table *steps = comparison_join(comparison, &series->query, progress);

	if (steps == NULL)
		return false;
	origin->change = table_change(steps, TABLE_TOTAL, series->measure).amount;

	const uint32_t row = origin->change != 0 ? most_changed(steps, LABEL_NONE, series->measure,
								origin->change)
						 : ROW_NONE;

	if (row != ROW_NONE)
		origin->source = (struct cause){ table_key(steps, row).label,
						 table_change(steps, row, series->measure).amount };
	table_free(steps);
	return true;
}

static bool compare(struct origin *origin, struct trace *const traces[2],
		    const struct series *series, const struct series_row *row,
		    const struct progress *progress)
{
	struct comparison *comparison =
		comparison_new(&(struct comparison_side){ .trace = traces[SIDE_A] },
			       &(struct comparison_side){ .trace = traces[SIDE_B] });
	label_id *path;
	const struct scope scope = origin_scope(series, row, &path);
	bool done;

	if (series->query.by == LABEL_STEP) {
		done = row != &series->total || find_step(origin, comparison, series, progress);
	} else {
		origin->explanation = explain(comparison, &scope, series->measure, progress);
		done = origin->explanation != NULL;
		origin->change = done ? origin->explanation->change.amount : 0;
		if (origin->change != 0)
			done = find_source(origin, comparison, &scope, progress);
	}
	comparison_free(comparison);
	free(path);
	return done;
}

bool origin_find(struct origin *origin, const struct series *series, const struct series_row *row,
		 const struct level_change *change, const struct progress *progress)
{
	struct trace *traces[2] = { NULL, NULL };
	bool done = true;

	*origin = (struct origin){ 0 };
	for (enum side side = SIDE_A; done && side <= SIDE_B; side++) {
		char *error = NULL;

		traces[side] = point_trace(&series->history->points[change->typical[side]],
					   progress, &error);
		done = traces[side] != NULL || error != NULL;
		free(error);
	}
	if (traces[SIDE_A] != NULL && traces[SIDE_B] != NULL)
		done = compare(origin, traces, series, row, progress);
	trace_free(traces[SIDE_A]);
	trace_free(traces[SIDE_B]);

	/* Two runs that differ by much more or less than the levels would blame the noise. */
	const double borne_out = (double)origin->change / (change->after - change->before);
	const char *compilers = done && origin->explanation ? origin->explanation->compilers : NULL;
	char *kept = compilers ? xstrdup(compilers) : NULL;

	if (!done || borne_out < MAIN_SHARE || borne_out > 1 / MAIN_SHARE)
		origin_free(origin);
	origin->compilers = kept;
	return done;
}

void origin_free(struct origin *origin)
{
	explanation_free(origin->explanation);
	free(origin->compilers);
	*origin = (struct origin){ 0 };
}
