/* Decides which rows the filter keeps, which are too small to show, and which start unfolded. */
#ifndef TABLE_VISIBILITY_H
#define TABLE_VISIBILITY_H

#include "common/query/table.h"

enum {
	VISIBILITY_KEPT = 1 << 0,
	VISIBILITY_SMALL = 1 << 1, /* may be grouped into an "N smaller" line */
	VISIBILITY_OPEN = 1 << 2,  /* unfolded until the user says otherwise */
	VISIBILITY_HIT = 1 << 3,   /* the filter matches it, or it is the target */
	VISIBILITY_HEAVY = 1 << 4, /* it belongs on the first screen */
};

struct visibility_rules {
	const struct table *table;
	const uint32_t *order; /* from table_order */
	struct sort sort;
	bool nested;
	uint32_t lines;	     /* about how many the screen has for rows */
	bool spare_tiny;     /* no row counts as small for its size alone */
	bool hide_small;     /* in a comparison, rows that changed little count as small */
	const bool *matches; /* of a filter, by row; or NULL */
	label_id target;     /* only the paths that reach it are kept; or LABEL_NONE */
};

/* The flags of each row, for the caller to free. */
uint8_t *visibility_flags(const struct visibility_rules *rules);

#endif
