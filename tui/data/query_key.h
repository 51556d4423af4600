/* Everything that decides the result of one of the viewer's queries. */
#ifndef DATA_QUERY_KEY_H
#define DATA_QUERY_KEY_H

#include "tui/data/dataset.h"
#include "tui/data/drill_path.h"

struct query_key {
	struct dataset dataset;
	const struct drill_path *drill;
	enum label_kind by;
	bool nested;
	bool families;
	bool folded;
	bool explain;		/* asks for a comparison's explanation, not for rows */
	struct measure measure; /* to explain, or to give verdicts on */
};

/* Do both give the same result? */
bool query_key_equal(const struct query_key *left, const struct query_key *right);
/* The query borrows from the key's drill path. */
struct query query_key_to_query(const struct query_key *key);
/*
 * Is it for the members of one family? A query cannot select those, so the result has every label
 * of their kind, and the table hides the others.
 */
bool query_key_lists_members(const struct query_key *key);

#endif
