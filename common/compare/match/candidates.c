#include "common/compare/match/candidates.h"

#include <stdlib.h>

#include "common/base/alloc.h"

#define HOLDS_UNMATCHED 4u /* a mark beside the ON_SIDE bits */

unsigned marks_of(const struct map *marks, uint64_t key)
{
	const uint32_t found = map_get(marks, key);

	return found == MAP_MISSING ? 0 : found;
}

void marks_add(struct map *marks, uint64_t key, unsigned more)
{
	const uint32_t before = map_get_or_put(marks, key, more);

	if ((before | more) != before)
		map_put(marks, key, before | more);
}

bool roster_is_matched(const struct roster *roster, const struct member *member)
{
	return marks_of(&roster->sides, member->joint) == ON_BOTH_SIDES;
}

static void count_unmatched(struct roster *roster)
{
	roster->unmatched = 0;
	for (size_t i = 0; i < roster->count; i++)
		roster->unmatched += !roster_is_matched(roster, &roster->members[i]);
}

struct roster roster_of(struct rows *const rows[2], enum label_kind kind)
{
	struct roster roster = { 0 };

	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		for (uint32_t i = 0; i < rows_count(rows[side]); i++) {
			const struct row_key key = rows_at(rows[side], i)->key;

			if (key.aside || label_kind(key.label) != kind ||
			    marks_of(&roster.sides, key.label) & ON_SIDE(side))
				continue;
			marks_add(&roster.sides, key.label, ON_SIDE(side));
			RESERVE(roster.members, roster.capacity, roster.count + 1);
			roster.members[roster.count++] =
				(struct member){ key.label, key.label, side };
		}
	}
	count_unmatched(&roster);
	return roster;
}

void roster_free(struct roster *roster)
{
	free(roster->members);
	map_free(&roster->sides);
}

void roster_recount(struct roster *roster)
{
	map_clear(&roster->sides);
	for (size_t i = 0; i < roster->count; i++)
		marks_add(&roster->sides, roster->members[i].joint,
			  ON_SIDE(roster->members[i].side));
	count_unmatched(roster);
}

static unsigned marks_of_joint(const struct roster *roster, label_id joint)
{
	const unsigned sides = marks_of(&roster->sides, joint);

	return sides == 0 || sides == ON_BOTH_SIDES ? sides : sides | HOLDS_UNMATCHED;
}

static void join_groups(struct roster *roster, spelling *loosen, bool matched_too)
{
	if (roster->unmatched == 0)
		return;

	label_id *loose = xcalloc(roster->count, sizeof(*loose));
	struct map groups = { 0 };
	bool joined = false;

	for (size_t i = 0; i < roster->count && !parallel_cancelled(); i++) {
		const label_id joint = roster->members[i].joint;

		loose[i] = matched_too || !roster_is_matched(roster, &roster->members[i])
				   ? loosen(joint)
				   : joint;
		if (loose[i] != joint)
			marks_add(&groups, loose[i],
				  marks_of_joint(roster, joint) | marks_of_joint(roster, loose[i]));
	}
	for (size_t i = 0; i < roster->count; i++) {
		if (marks_of(&groups, loose[i]) == (ON_BOTH_SIDES | HOLDS_UNMATCHED)) {
			roster->members[i].joint = loose[i];
			joined = true;
		}
	}
	if (joined)
		roster_recount(roster);
	map_free(&groups);
	free(loose);
}

void roster_join_alike(struct roster *roster, spelling *loosen)
{
	join_groups(roster, loosen, true);
}

void roster_join_unmatched(struct roster *roster, spelling *loosen)
{
	join_groups(roster, loosen, false);
}

void roster_join_leftovers(struct roster *roster, spelling *loosen)
{
	bool joined = false;

	for (size_t i = 0; i < roster->count && !parallel_cancelled(); i++) {
		struct member *member = &roster->members[i];

		if (roster_is_matched(roster, member))
			continue;

		const label_id loose = loosen(member->joint);

		if (marks_of(&roster->sides, loose) == (ON_BOTH_SIDES & ~ON_SIDE(member->side))) {
			member->joint = loose;
			joined = true;
		}
	}
	if (joined)
		roster_recount(roster);
}
