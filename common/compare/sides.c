#include "common/compare/sides.h"

#include "common/base/monotonic.h"

struct relabelling {
	const struct matching *matching;
	enum side side;
	const struct query *query;
};

static label_id relabel(const void *context, label_id label)
{
	const struct relabelling *how = context;
	const label_id joint = matching_relabel(how->matching, how->side, label);

	if (joint == LABEL_NONE || !how->query->relabel)
		return joint;
	return how->query->relabel(how->query->relabel_context, joint);
}

static struct rows *query_side(const struct sides *sides, enum side side, const struct query *query,
			       const struct progress *progress)
{
	const struct relabelling how = { &sides->matching, side, query };
	struct query own = *query;

	for (size_t i = 0; i < own.scope.term_count; i++)
		own.scope.terms[i] = matching_resolve(&sides->matching, own.scope.terms[i]);
	own.scope = scope_within(&sides->side[side].base, &own.scope);
	if (sides->common && sides->shared.known)
		own.units = &sides->shared.names[side];
	if (sides->matching.joints[side].count > 0) {
		own.relabel = relabel;
		own.relabel_context = &how;
	}
	return query_run(sides->side[side].trace, &own, progress);
}

static void free_both(struct rows *rows[2])
{
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		rows_free(rows[side]);
		rows[side] = NULL;
	}
}

static bool query_both(const struct sides *sides, const struct query *query, struct rows *rows[2],
		       const struct progress *progress)
{
	rows[SIDE_A] = query_side(sides, SIDE_A, query, progress);
	rows[SIDE_B] = rows[SIDE_A] ? query_side(sides, SIDE_B, query, progress) : NULL;
	if (rows[SIDE_B])
		return true;
	free_both(rows);
	return false;
}

static struct query query_for_matching(enum label_kind kind)
{
	return (struct query){ .by = kind, .nested = kind == LABEL_TIMER };
}

/*
 * Matches the labels of one kind, unless that is done. If no label was renamed, the rows of the
 * query are left in `rows`, so that it need not be run again. False if cancelled.
 */
static bool match_kind(struct sides *sides, enum label_kind kind, struct rows *rows[2],
		       const struct progress *progress)
{
	/* The directories are those of the matched units. */
	const struct query query = query_for_matching(kind == LABEL_DIRECTORY ? LABEL_UNIT : kind);

	if (!matching_lacks(&sides->matching, query.by))
		return true;
	free_both(rows);
	if (!query_both(sides, &query, rows, progress))
		return false;

	const size_t joined = sides->matching.joined_count;
	const bool done = matching_add(&sides->matching, query.by, sides->side, rows,
				       sides->common && query.by == LABEL_UNIT, progress);

	if (!done || sides->matching.joined_count > joined || query.by != kind)
		free_both(rows);
	return done;
}

/* Each kind of subject is matched by itself, so a row is the same in every table. */
static bool match_subjects(struct sides *sides, const struct progress *progress)
{
	struct rows *rows[2] = { NULL, NULL };
	bool done = true;

	for (enum label_kind kind = LABEL_FUNCTION; done && label_kind_is_subject(kind); kind++)
		if (trace_has(sides->side[SIDE_A].trace, kind) &&
		    trace_has(sides->side[SIDE_B].trace, kind))
			done = match_kind(sides, kind, rows, progress);
	free_both(rows);
	return done;
}

static bool match_scope(struct sides *sides, const struct scope *scope,
			const struct progress *progress)
{
	struct rows *rows[2] = { NULL, NULL };
	bool done = scope->path_length == 0 || match_kind(sides, LABEL_TIMER, rows, progress);

	for (size_t i = 0; done && i < scope->term_count; i++)
		done = match_kind(sides, scope_term_kind(&scope->terms[i]), rows, progress);
	free_both(rows);
	return done;
}

static bool is_query_for_matching(const struct query *query)
{
	return query->nested == query_for_matching(query->by).nested &&
	       scope_is_whole(&query->scope) && !query->relabel && !query->folded &&
	       !query->one_run;
}

bool sides_share_units(struct sides *sides, const struct progress *progress)
{
	const struct query query = query_for_matching(LABEL_UNIT);
	struct rows *rows[2] = { NULL, NULL };

	if (sides->shared.known)
		return true;
	if (!match_kind(sides, LABEL_UNIT, rows, progress) ||
	    (!rows[SIDE_A] && !query_both(sides, &query, rows, progress)))
		return false;

	struct table *units = table_join(rows[SIDE_A], rows[SIDE_B]);

	sides->shared = shared_units_find(units, sides->side, &sides->matching);
	table_free(units);
	return true;
}

struct table *sides_join(struct sides *sides, const struct query *query,
			 const struct progress *progress)
{
	struct rows *rows[2] = { NULL, NULL };

	if ((sides->common && !sides_share_units(sides, progress)) ||
	    !match_scope(sides, &query->scope, progress) ||
	    (query->by == LABEL_SUBJECT && !match_subjects(sides, progress)) ||
	    !match_kind(sides, query->by, rows, progress))
		return NULL;
	if (!is_query_for_matching(query))
		free_both(rows);
	if (!rows[SIDE_A] && !query_both(sides, query, rows, progress))
		return NULL;
	return table_join(rows[SIDE_A], rows[SIDE_B]);
}

bool sides_sample(struct sides *sides, const struct query *query, struct samples *samples,
		  const struct progress *progress)
{
	struct query single = *query;
	int64_t last_tick = monotonic_ns();

	single.one_run = true;
	for (uint32_t run = 0; run < samples->all_runs; run++) {
		const enum side side = run < samples->runs[SIDE_A] ? SIDE_A : SIDE_B;

		single.run = side == SIDE_A ? run : run - samples->runs[SIDE_A];

		struct rows *rows = query_side(sides, side, &single, progress);

		if (!rows)
			return false;
		samples_add_run(samples, run, rows);
		rows_free(rows);
		/* The query of one run may end before it reports progress, so report it here. */
		if (progress && monotonic_ns() - last_tick >= PROGRESS_TICK_NS) {
			last_tick = monotonic_ns();
			if (!progress->tick(progress->context, run + 1, samples->all_runs))
				return false;
		}
	}
	return true;
}
