#include "common/compare/match/matching.h"

#include <stdlib.h>

#include "common/compare/match/build_folders.h"
#include "common/compare/match/local_files.h"
#include "common/compare/match/pass_managers.h"

void matching_free(struct matching *matching)
{
	map_free(&matching->joints[SIDE_A]);
	map_free(&matching->joints[SIDE_B]);
	free(matching->joined);
}

void matching_swap(struct matching *matching)
{
	const struct map first = matching->joints[SIDE_A];

	matching->joints[SIDE_A] = matching->joints[SIDE_B];
	matching->joints[SIDE_B] = first;
	for (size_t i = 0; i < matching->joined_count; i++)
		matching->joined[i].side = matching->joined[i].side == SIDE_A ? SIDE_B : SIDE_A;
}

bool matching_lacks(const struct matching *matching, enum label_kind kind)
{
	const unsigned matchable = LABEL_BIT(LABEL_TIMER) | LABEL_SUBJECT_BITS |
				   LABEL_BIT(LABEL_UNIT) | LABEL_BIT(LABEL_STEP);

	return matchable & ~matching->kinds_done & 1u << kind;
}

static bool base_names(const struct scope *base, label_id label)
{
	for (size_t i = 0; i < base->term_count; i++)
		if (scope_term_is_met_by(&base->terms[i], label))
			return true;
	return false;
}

static bool has_one_unit_a_run(const struct trace *trace)
{
	return trace_unit_count(trace) == trace_run_count(trace);
}

/* Is this what its whole side stands for: the marked label, or the only unit? */
static bool stands_for_side(const struct comparison_side *side, label_id label, size_t label_count)
{
	return base_names(&side->base, label) ||
	       (label_kind(label) == LABEL_UNIT &&
		(label_count == 1 || has_one_unit_a_run(side->trace)));
}

/* Joins what one side stands for with what the other does, as "a.c vs b.c". */
static void join_sides(struct candidates *candidates, const struct comparison_side sides[2])
{
	size_t counts[2] = { 0, 0 };
	label_id first[2] = { LABEL_NONE, LABEL_NONE };
	bool *chosen = xcalloc(candidates->count, sizeof(*chosen));

	for (size_t i = 0; i < candidates->count; i++)
		counts[candidates->items[i].side]++;
	for (size_t i = 0; i < candidates->count; i++) {
		const struct candidate *candidate = &candidates->items[i];
		const enum side side = candidate->side;

		chosen[i] = stands_for_side(&sides[side], candidate->original, counts[side]);
		if (chosen[i] &&
		    (first[side] == LABEL_NONE || label_compare(candidate->joint, first[side]) < 0))
			first[side] = candidate->joint;
	}
	if (first[SIDE_A] != LABEL_NONE && first[SIDE_B] != LABEL_NONE &&
	    first[SIDE_A] != first[SIDE_B]) {
		char *name = xasprintf("%s vs %s", label_display(first[SIDE_A]),
				       label_display(first[SIDE_B]));
		const label_id joint = label_get(label_kind(first[SIDE_A]), name);

		for (size_t i = 0; i < candidates->count; i++)
			if (chosen[i])
				candidates->items[i].joint = joint;
		candidates_recount(candidates);
		free(name);
	}
	free(chosen);
}

/* The rules that drop the least of a name come first. */
static void join_spellings(struct candidates *candidates, enum label_kind kind)
{
	if (kind == LABEL_TIMER) {
		candidates_join_alike(candidates, loosen_drop_namespace);
		candidates_join_leftovers(candidates, loosen_drop_group);
		return;
	}
	if (kind == LABEL_UNIT) {
		candidates_join_alike(candidates, loosen_drop_partition);
		build_folders_join(candidates);
		candidates_join_unmatched(candidates, loosen_drop_program);
		return;
	}
	if (kind == LABEL_STEP)
		candidates_join_unmatched(candidates, loosen_drop_temporary);
	local_files_join(candidates);
	if (kind == LABEL_HEADER) {
		candidates_join_unmatched(candidates, loosen_drop_spelling);
		candidates_join_unmatched(candidates, loosen_drop_file);
	}
	if (kind == LABEL_HEADER || kind == LABEL_STEP) {
		build_folders_join(candidates);
		return;
	}
	if (kind == LABEL_FUNCTION)
		candidates_join_alike(candidates, loosen_drop_clone);
	candidates_join_alike(candidates, loosen_drop_folders);
	candidates_join_alike(candidates, loosen_drop_numbering);
	if (kind == LABEL_FUNCTION)
		candidates_join_leftovers(candidates, loosen_drop_parameters);
	/* It has moved to another file, or is static on one side only. */
	candidates_join_unmatched(candidates, loosen_drop_file);
}

struct matching_job {
	enum label_kind kind;
	const struct comparison_side *sides;
	struct rows *const *rows;
	bool by_name;
	struct candidates candidates;
	bool spliced;
};

static void join_job(void *context, unsigned worker, size_t index)
{
	struct matching_job *job = context;

	(void)worker, (void)index;
	job->candidates = candidates_of(job->rows, job->kind);
	join_spellings(&job->candidates, job->kind);
	if (!job->by_name)
		join_sides(&job->candidates, job->sides);
	job->spliced =
		job->kind == LABEL_TIMER && pass_managers_splice(&job->candidates, job->rows);
}

bool matching_add(struct matching *matching, enum label_kind kind,
		  const struct comparison_side sides[2], struct rows *const rows[2], bool by_name,
		  const struct progress *progress)
{
	struct matching_job job = {
		.kind = kind, .sides = sides, .rows = rows, .by_name = by_name
	};
	const bool done = parallel_for(1, join_job, &job, progress);

	for (size_t i = 0; done && i < job.candidates.count; i++) {
		const struct candidate candidate = job.candidates.items[i];

		if (candidate.joint == candidate.original)
			continue;
		map_put(&matching->joints[candidate.side], candidate.original, candidate.joint);
		RESERVE(matching->joined, matching->joined_capacity, matching->joined_count + 1);
		matching->joined[matching->joined_count++] = candidate;
	}
	if (done) {
		matching->kinds_done |= 1u << kind;
		matching->spliced |= job.spliced;
	}
	candidates_free(&job.candidates);
	return done;
}

label_id matching_relabel(const struct matching *matching, enum side side, label_id label)
{
	const uint32_t joint = map_get(&matching->joints[side], label);

	return joint == MAP_MISSING ? label : joint;
}

struct scope_term matching_resolve(const struct matching *matching, struct scope_term term)
{
	label_id found = LABEL_NONE;

	if (term.label != LABEL_NONE)
		return term;
	for (size_t i = 0; i < matching->joined_count; i++) {
		const struct candidate *candidate = &matching->joined[i];

		if (candidate->joint == LABEL_NONE ||
		    !scope_term_is_met_by(&term, candidate->original))
			continue;
		/* If the text could mean several rows, leave it as text. */
		if (label_answers_to(candidate->joint, term.text) ||
		    (found != LABEL_NONE && found != candidate->joint))
			return term;
		found = candidate->joint;
	}
	term.label = found;
	return term;
}
