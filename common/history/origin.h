/* Where a change of level came from, by the comparison of a typical point on each side of it. */
#ifndef HISTORY_ORIGIN_H
#define HISTORY_ORIGIN_H

#include "common/compare/explain/explain.h"
#include "common/history/series.h"

struct origin {
	struct explanation *explanation; /* NULL if the comparison does not bear the change out */
	/* The subject or step that holds most of it, with its part of `change`; or none. */
	struct cause source;
	int64_t change;
	label_id through; /* the header that began or ceased to include it; or none */
	char *compilers;  /* as in the explanation, but kept even if that is not */
};

/* What the row stands for, as far as a scope can say. `*path` is for the caller to free. */
struct scope origin_scope(const struct series *series, const struct series_row *row,
			  label_id **path);
/* False if cancelled. */
bool origin_find(struct origin *origin, const struct series *series, const struct series_row *row,
		 const struct level_change *change, const struct progress *progress);
void origin_free(struct origin *origin);

#endif
