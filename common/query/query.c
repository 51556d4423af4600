#include "common/query/query.h"

#include "common/query/accumulate.h"
#include "common/query/rows_private.h"

struct running {
	struct plan plan;
	uint32_t run; /* as recorded, with one_run */
	struct tally *tallies[PARALLEL_MAX_WORKERS];
};

static bool wants_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct running *running = context;
	const struct query *query = running->plan.query;

	if (query->one_run && unit->run != running->run)
		return false;
	if (running->tallies[worker] == NULL)
		running->tallies[worker] = tally_new(&running->plan);
	return tally_begin_unit(running->tallies[worker], unit);
}

static void visit_piece(void *context, unsigned worker, const struct unit *unit,
			const struct tree *piece)
{
	const struct running *running = context;

	(void)unit;
	tally_piece(running->tallies[worker], piece);
}

static void leave_unit(void *context, unsigned worker, const struct unit *unit)
{
	const struct running *running = context;

	tally_end_unit(running->tallies[worker], unit);
}

struct rows *query_run(struct trace *trace, const struct query *query,
		       const struct progress *progress)
{
	struct running running = { .run = query->one_run ? trace_run(trace, query->run) : 0 };

	plan_make(&running.plan, query);

	const struct unit_visitor scan = { running.plan.detail, wants_unit, visit_piece, leave_unit,
					   &running };
	const bool finished = trace_visit_units(trace, &scan, progress);
	struct rows *rows = tally_finish(&running.plan, running.tallies, PARALLEL_MAX_WORKERS);

	if (!finished) {
		rows_free(rows);
		return NULL;
	}
	rows_mean_of_extremes(rows);
	if (!query->one_run && trace_run_count(trace) > 1)
		rows_mean_of_sums(rows, trace_run_count(trace), query->nested);
	return rows;
}
