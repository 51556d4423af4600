/*
 * The labels of one kind on both sides of a comparison. One rule after another gives a joint label
 * to those that are the same thing under different names.
 */
#ifndef MATCH_CANDIDATES_H
#define MATCH_CANDIDATES_H

#include "common/base/map.h"
#include "common/names/loosen.h"
#include "common/query/table.h"

#define ON_SIDE(side) (1u << (side))
#define ON_BOTH_SIDES (ON_SIDE(SIDE_A) | ON_SIDE(SIDE_B))

struct candidate {
	label_id original, joint; /* equal until a rule joins it */
	enum side side;
};

struct candidates {
	struct candidate *items;
	size_t count, capacity;
	struct map sides; /* from a joint label to its ON_SIDE bits */
	size_t unmatched; /* candidates whose joint label the other side lacks */
};

/* Lists each ordinary label of `kind` once a side. */
struct candidates candidates_of(struct rows *const rows[2], enum label_kind kind);
/* Adds the label unless the side has it. It leaves `unmatched` as it is. */
void candidates_add(struct candidates *candidates, label_id label, enum side side);
void candidates_free(struct candidates *candidates);
/* Call it after changing joint labels. */
void candidates_recount(struct candidates *candidates);
bool candidates_is_matched(const struct candidates *candidates, const struct candidate *candidate);

/*
 * Joins all labels that `loosen` makes equal, if both sides have some and at least one is
 * unmatched. So f.part.0 and f.part.1 stay apart if both sides have both. In a cancelled parallel
 * job it stops early, and the result must be discarded.
 */
void candidates_join_alike(struct candidates *candidates, loosen_rule *loosen);
/* The same among the unmatched labels alone. */
void candidates_join_unmatched(struct candidates *candidates, loosen_rule *loosen);
/* Joins an unmatched label with its loose form, if only the other side has that form. */
void candidates_join_leftovers(struct candidates *candidates, loosen_rule *loosen);

#endif
