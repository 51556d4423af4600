#include "common/compare/match/candidates.h"

#include <stdlib.h>

#include "common/base/alloc.h"

#define HOLDS_UNMATCHED 4u /* a mark beside the ON_SIDE bits */

bool candidates_is_matched(const struct candidates *candidates, const struct candidate *candidate)
{
	return map_get_bits(&candidates->sides, candidate->joint) == ON_BOTH_SIDES;
}

static void count_unmatched(struct candidates *candidates)
{
	candidates->unmatched = 0;
	for (size_t i = 0; i < candidates->count; i++)
		candidates->unmatched += !candidates_is_matched(candidates, &candidates->items[i]);
}

void candidates_add(struct candidates *candidates, label_id label, enum side side)
{
	if (map_get_bits(&candidates->sides, label) & ON_SIDE(side))
		return;
	map_add_bits(&candidates->sides, label, ON_SIDE(side));
	RESERVE(candidates->items, candidates->capacity, candidates->count + 1);
	candidates->items[candidates->count++] = (struct candidate){ label, label, side };
}

struct candidates candidates_of(struct rows *const rows[2], enum label_kind kind)
{
	struct candidates candidates = { 0 };

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		for (uint32_t i = 0; i < rows_count(rows[side]); i++) {
			const struct row_key key = rows_at(rows[side], i)->key;

			if (!key.aside && label_kind(key.label) == kind)
				candidates_add(&candidates, key.label, side);
		}
	}
	count_unmatched(&candidates);
	return candidates;
}

void candidates_free(struct candidates *candidates)
{
	free(candidates->items);
	map_free(&candidates->sides);
}

void candidates_recount(struct candidates *candidates)
{
	map_clear(&candidates->sides);
	for (size_t i = 0; i < candidates->count; i++)
		map_add_bits(&candidates->sides, candidates->items[i].joint,
			     ON_SIDE(candidates->items[i].side));
	count_unmatched(candidates);
}

static unsigned marks_of_joint(const struct candidates *candidates, label_id joint)
{
	const unsigned sides = map_get_bits(&candidates->sides, joint);

	return sides == 0 || sides == ON_BOTH_SIDES ? sides : sides | HOLDS_UNMATCHED;
}

static void join_groups(struct candidates *candidates, loosen_rule *loosen, bool matched_too)
{
	if (candidates->unmatched == 0)
		return;

	label_id *loose = xcalloc(candidates->count, sizeof(*loose));
	struct map groups = { 0 };
	bool joined = false;

	for (size_t i = 0; i < candidates->count && !parallel_cancelled(); i++) {
		const label_id joint = candidates->items[i].joint;

		loose[i] = matched_too || !candidates_is_matched(candidates, &candidates->items[i])
				   ? loosen(joint)
				   : joint;
		if (loose[i] != joint)
			map_add_bits(&groups, loose[i],
				     marks_of_joint(candidates, joint) |
					     marks_of_joint(candidates, loose[i]));
	}
	for (size_t i = 0; i < candidates->count; i++) {
		if (map_get_bits(&groups, loose[i]) == (ON_BOTH_SIDES | HOLDS_UNMATCHED)) {
			candidates->items[i].joint = loose[i];
			joined = true;
		}
	}
	if (joined)
		candidates_recount(candidates);
	map_free(&groups);
	free(loose);
}

void candidates_join_alike(struct candidates *candidates, loosen_rule *loosen)
{
	join_groups(candidates, loosen, true);
}

void candidates_join_unmatched(struct candidates *candidates, loosen_rule *loosen)
{
	join_groups(candidates, loosen, false);
}

void candidates_join_leftovers(struct candidates *candidates, loosen_rule *loosen)
{
	bool joined = false;

	for (size_t i = 0; i < candidates->count && !parallel_cancelled(); i++) {
		struct candidate *candidate = &candidates->items[i];

		if (candidates_is_matched(candidates, candidate))
			continue;

		const label_id loose = loosen(candidate->joint);

		if (map_get_bits(&candidates->sides, loose) ==
		    (ON_BOTH_SIDES & ~ON_SIDE(candidate->side))) {
			candidate->joint = loose;
			joined = true;
		}
	}
	if (joined)
		candidates_recount(candidates);
}
