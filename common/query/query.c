#include "common/query/query.h"

#include "common/query/accumulator.h"
#include "common/query/directories.h"
#include "common/query/rows_private.h"
#include "common/trace/builds.h"

struct query_state {
	struct plan plan;
	uint32_t run; /* as recorded, with one_run */
	struct accumulator *accumulators[PARALLEL_MAX_WORKERS];
};

static bool wants_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct query_state *state = context;
	const struct query *query = state->plan.query;

	if (query->one_run && unit->run != state->run)
		return false;
	if (query->units != NULL && query->by != LABEL_STEP &&
	    map_get(query->units, unit->name) == MAP_MISSING)
		return false;
	if (state->accumulators[worker] == NULL)
		state->accumulators[worker] = accumulator_new(&state->plan);
	return accumulator_begin_unit(state->accumulators[worker], unit);
}

static void visit_piece(void *context, unsigned worker, const struct unit *unit,
			const struct tree *piece)
{
	const struct query_state *state = context;

	(void)unit;
	accumulator_add_piece(state->accumulators[worker], piece);
}

static void leave_unit(void *context, unsigned worker, const struct unit *unit)
{
	const struct query_state *state = context;

	accumulator_end_unit(state->accumulators[worker], unit);
}

struct rows *query_run(struct trace *trace, const struct query *query,
		       const struct progress *progress)
{
	struct query_state state = { .run = query->one_run ? trace_run(trace, query->run) : 0 };
	struct query resolved = *query;

	scope_find_globs(&resolved.scope, trace);
	plan_make(&state.plan, &resolved);

	const struct unit_visitor visitor = { state.plan.detail, wants_unit, visit_piece,
					      leave_unit, &state };
	const bool of_steps = query->by == LABEL_STEP;
	const uint32_t runs = of_steps ? builds_summary(trace).run_count : trace_run_count(trace);

	if (of_steps)
		builds_visit(trace, &visitor);

	const bool finished = of_steps || trace_visit_units(trace, &visitor, progress);
	struct rows *rows =
		accumulator_finish(&state.plan, state.accumulators, PARALLEL_MAX_WORKERS);

	if (!finished) {
		rows_free(rows);
		return NULL;
	}
	if (query->by == LABEL_DIRECTORY)
		rows = directories_add_up(rows, query->nested);
	if (state.plan.folds && query->nested)
		rows = rows_fold_recursion(rows);
	rows_mean_of_extremes(rows);
	if (!query->one_run && runs > 1)
		rows_mean_of_sums(rows, runs, query->nested);
	return rows;
}
