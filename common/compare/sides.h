/* Runs one query on both sides of a comparison, under their joint labels. */
#ifndef COMPARE_SIDES_H
#define COMPARE_SIDES_H

#include "common/compare/match/matching.h"
#include "common/compare/noise/samples.h"
#include "common/compare/shared_units.h"
#include "common/query/query.h"

struct sides {
	struct comparison_side side[2];
	struct matching matching;
	struct shared_units shared; /* once sides_share_units has filled it in */
	bool common;		    /* queries keep only the shared units */
};

/* False if cancelled. */
bool sides_share_units(struct sides *sides, const struct progress *progress);
/* First matches the kinds of label that the query names. NULL if cancelled. */
struct table *sides_join(struct sides *sides, const struct query *query,
			 const struct progress *progress);
/* Fills in the single runs of a table that sides_join gave for `query`. False if cancelled. */
bool sides_sample(struct sides *sides, const struct query *query, struct samples *samples,
		  const struct progress *progress);

#endif
