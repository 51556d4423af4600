/* The labels of one kind on both sides, while rule after rule gives some of them joint names. */
#ifndef MATCH_CANDIDATES_H
#define MATCH_CANDIDATES_H

#include "common/base/map.h"
#include "common/names/loosen.h"
#include "common/query/table.h"

#define ON_SIDE(side) (1u << (side))
#define ON_BOTH_SIDES (ON_SIDE(SIDE_A) | ON_SIDE(SIDE_B))

struct member {
	label_id original, joint; /* equal until a rule joins it */
	enum side side;
};

struct roster {
	struct member *members;
	size_t count, capacity;
	struct map sides; /* from a joint label to its ON_SIDE bits */
	size_t unmatched; /* members whose joint label the other side lacks */
};

/* Adds up marks in a map from labels or hashes. A key never marked has none. */
void marks_add(struct map *marks, uint64_t key, unsigned more);
unsigned marks_of(const struct map *marks, uint64_t key);

/* Lists each ordinary label of `kind` once a side. */
struct roster roster_of(struct rows *const rows[2], enum label_kind kind);
void roster_free(struct roster *roster);
/* Call it after changing joint labels. */
void roster_recount(struct roster *roster);
bool roster_is_matched(const struct roster *roster, const struct member *member);

/*
 * Joins all labels of one looser spelling, if both sides have some and not the same ones. Where
 * the sides agree, the finer rows are kept. In a cancelled parallel job it stops early, and the
 * roster is of no use.
 */
void roster_join_alike(struct roster *roster, spelling *loosen);
/* The same among the unmatched labels alone. */
void roster_join_unmatched(struct roster *roster, spelling *loosen);
/* Joins only an unmatched label, and only with one that the other side has in that spelling. */
void roster_join_leftovers(struct roster *roster, spelling *loosen);

#endif
