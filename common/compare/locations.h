/* Where in the source the rows of a table are defined. */
#ifndef COMPARE_LOCATIONS_H
#define COMPARE_LOCATIONS_H

#include "common/compare/comparison.h"

struct location {
	label_id file; /* a LABEL_SOURCE_FILE */
	uint32_t line; /* 0 if unknown */
	enum side side;
};

struct locations;

/* Can rows of this kind have a location? */
bool locations_apply(enum label_kind by);

/*
 * For the table that `query` gave on `traces`, through `comparison` if that is not NULL. The result
 * points into none of them. NULL if cancelled.
 */
struct locations *locations_find(const struct table *table, const struct query *query,
				 struct trace *const traces[2], const struct comparison *comparison,
				 const struct progress *progress);
void locations_free(struct locations *locations);

/*
 * Ordered by file and line. A family, or a name that several programs define, may have many. In a
 * comparison they are those of side B, or of A if B has none. `locations` may be NULL.
 */
const struct location *locations_of(const struct locations *locations, uint32_t row, size_t *count);

#endif
