#include "common/compare/match/matching.h"

#include <stdlib.h>

#include "common/compare/match/build_folders.h"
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
	const unsigned matchable = 1u << LABEL_TIMER | 1u << LABEL_FUNCTION | 1u << LABEL_HEADER |
				   1u << LABEL_TEMPLATE | 1u << LABEL_UNIT;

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
static void join_sides(struct roster *roster, const struct comparison_side sides[2])
{
	size_t counts[2] = { 0, 0 };
	label_id first[2] = { LABEL_NONE, LABEL_NONE };
	bool *chosen = xcalloc(roster->count, sizeof(*chosen));

	for (size_t i = 0; i < roster->count; i++)
		counts[roster->members[i].side]++;
	for (size_t i = 0; i < roster->count; i++) {
		const struct member *member = &roster->members[i];
		const enum side side = member->side;

		chosen[i] = stands_for_side(&sides[side], member->original, counts[side]);
		if (chosen[i] &&
		    (first[side] == LABEL_NONE || label_compare(member->joint, first[side]) < 0))
			first[side] = member->joint;
	}
	if (first[SIDE_A] != LABEL_NONE && first[SIDE_B] != LABEL_NONE &&
	    first[SIDE_A] != first[SIDE_B]) {
		char *name = xasprintf("%s vs %s", label_display(first[SIDE_A]),
				       label_display(first[SIDE_B]));
		const label_id joint = label_get(label_kind(first[SIDE_A]), name);

		for (size_t i = 0; i < roster->count; i++)
			if (chosen[i])
				roster->members[i].joint = joint;
		roster_recount(roster);
		free(name);
	}
	free(chosen);
}

/* From the rule that loses least to the one that loses most. */
static void join_spellings(struct roster *roster, enum label_kind kind)
{
	if (kind == LABEL_TIMER) {
		roster_join_alike(roster, spelling_without_namespace);
		roster_join_leftovers(roster, spelling_without_group);
		return;
	}
	if (kind == LABEL_UNIT) {
		roster_join_alike(roster, spelling_without_partition);
		folders_join(roster);
		roster_join_unmatched(roster, spelling_without_program);
		return;
	}
	if (kind == LABEL_HEADER) {
		folders_join(roster);
		return;
	}
	if (kind == LABEL_FUNCTION)
		roster_join_alike(roster, spelling_without_clone);
	roster_join_alike(roster, spelling_without_folders);
	roster_join_alike(roster, spelling_without_numbering);
	if (kind == LABEL_FUNCTION)
		roster_join_leftovers(roster, spelling_without_parameters);
}

struct joining {
	enum label_kind kind;
	const struct comparison_side *sides;
	struct rows *const *rows;
	struct roster roster;
	bool spliced;
};

static void join_job(void *context, unsigned worker, size_t index)
{
	struct joining *joining = context;

	(void)worker, (void)index;
	joining->roster = roster_of(joining->rows, joining->kind);
	join_spellings(&joining->roster, joining->kind);
	join_sides(&joining->roster, joining->sides);
	joining->spliced =
		joining->kind == LABEL_TIMER && wrappers_splice(&joining->roster, joining->rows);
}

bool matching_add(struct matching *matching, enum label_kind kind,
		  const struct comparison_side sides[2], struct rows *const rows[2],
		  const struct progress *progress)
{
	struct joining joining = { .kind = kind, .sides = sides, .rows = rows };
	const bool done = parallel_for(1, join_job, &joining, progress);

	for (size_t i = 0; done && i < joining.roster.count; i++) {
		const struct member member = joining.roster.members[i];

		if (member.joint == member.original)
			continue;
		map_put(&matching->joints[member.side], member.original, member.joint);
		RESERVE(matching->joined, matching->joined_capacity, matching->joined_count + 1);
		matching->joined[matching->joined_count++] = member;
	}
	if (done) {
		matching->kinds_done |= 1u << kind;
		matching->spliced |= joining.spliced;
	}
	roster_free(&joining.roster);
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
		const struct member *member = &matching->joined[i];

		if (member->joint == LABEL_NONE || !scope_term_is_met_by(&term, member->original))
			continue;
		/* The text may mean several rows, and then stays a text. */
		if (label_answers_to(member->joint, term.text) ||
		    (found != LABEL_NONE && found != member->joint))
			return term;
		found = member->joint;
	}
	term.label = found;
	return term;
}
