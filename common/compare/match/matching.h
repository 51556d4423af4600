/* Works out which labels of two sides are the same thing, and gives them one joint label. */
#ifndef MATCH_MATCHING_H
#define MATCH_MATCHING_H

#include "common/compare/match/candidates.h"
#include "common/compare/match/comparison_side.h"

/* A zeroed struct has matched nothing yet. */
struct matching {
	struct map joints[2];	  /* by side: from a label to its joint label, where they differ */
	struct candidate *joined; /* the same as a list */
	size_t joined_count, joined_capacity;
	unsigned kinds_done; /* a bit for each enum label_kind */
	bool spliced;	     /* pass managers are left out */
};

void matching_free(struct matching *matching);
void matching_swap(struct matching *matching);

/* Must matching_add still be called for this kind? */
bool matching_lacks(const struct matching *matching, enum label_kind kind);
/*
 * `rows` is each side's answer to a query by `kind` within its base scope, nested for timers.
 * Unless `by_name`, the labels that stand for the sides, such as their only units, match.
 * False if cancelled, and then nothing has changed.
 */
bool matching_add(struct matching *matching, enum label_kind kind,
		  const struct comparison_side sides[2], struct rows *const rows[2], bool by_name,
		  const struct progress *progress);

/* The joint label, the label itself, or LABEL_NONE if it is spliced out. Safe on any thread. */
label_id matching_relabel(const struct matching *matching, enum side side, label_id label);
/* Makes a term that names a label of one side refer to its joint label, so both sides meet it. */
struct scope_term matching_resolve(const struct matching *matching, struct scope_term term);

#endif
