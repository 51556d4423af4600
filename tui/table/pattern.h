/* What the user typed to find or filter, and the rows whose names match it. */
#ifndef TABLE_PATTERN_H
#define TABLE_PATTERN_H

#include "common/query/table.h"

#define PATTERN_NO_MATCH SIZE_MAX

struct pattern;

/*
 * A name matches if it holds `text` as it stands or, where that is a valid extended regular
 * expression, matches it. Case counts only if `text` has a capital. NULL if `text` is empty.
 */
struct pattern *pattern_new(const char *text);
void pattern_free(struct pattern *pattern);
const char *pattern_text(const struct pattern *pattern);

bool pattern_matches(struct pattern *pattern, label_id label);
/* A flag for each row, for the caller to free. NULL if cancelled. */
bool *pattern_match_all(struct pattern *pattern, const struct table *table,
			const struct progress *progress);

struct pattern_search {
	const struct table *table;
	const uint32_t *rows; /* numbers beyond the table's last row are skipped */
	size_t count;
	size_t start; /* the first index to try; the search wraps around */
	bool backward;
};

/* Sets `*found` to an index of `rows`, or to PATTERN_NO_MATCH. False if cancelled. */
bool pattern_find(struct pattern *pattern, const struct pattern_search *search,
		  const struct progress *progress, size_t *found);

#endif
