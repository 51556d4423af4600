/* Compares how the two sides were recorded, and warns of differences that could mislead. */
#ifndef EXPLAIN_METADATA_H
#define EXPLAIN_METADATA_H

#include "common/compare/explain/explain.h"

/* Adds the differences of the metadata, and warnings about clocks and unfinished or uneven runs. */
void metadata_compare(struct explanation *explanation, const struct comparison *comparison,
		      const struct shared_units *shared);

#endif
