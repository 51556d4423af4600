/* Decides for each row of a table whether it is shown, whether it is slight, and how it starts. */
#ifndef TABLE_VISIBILITY_H
#define TABLE_VISIBILITY_H

#include "common/query/table.h"

enum {
	SIEVE_KEPT = 1 << 0,
	SIEVE_SLIGHT = 1 << 1, /* may be gathered with its like into one line */
	SIEVE_OPEN = 1 << 2,   /* unfolded until the user says otherwise */
	SIEVE_HIT = 1 << 3,    /* the filter matches it, or it is the target */
	SIEVE_HEAVY = 1 << 4,  /* it belongs on the first screen */
};

struct sieve {
	const struct table *table;
	const uint32_t *order; /* from table_order */
	struct sort sort;
	bool nested;
	bool spare_tiny;     /* rows are never slight for their size alone */
	bool hide_small;     /* in a comparison, small changes are slight */
	const bool *matches; /* of a filter, by row; or NULL */
	label_id target;     /* only the paths that reach it are kept; or LABEL_NONE */
};

/* The flags of each row, for the caller to free. */
uint8_t *sieve_rows(const struct sieve *sieve);

#endif
