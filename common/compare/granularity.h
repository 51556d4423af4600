/*
 * Clang drops spans that are shorter than its granularity, so a row that one side lacks may not be
 * new or gone. This finds such rows.
 */
#ifndef COMPARE_GRANULARITY_H
#define COMPARE_GRANULARITY_H

#include "common/query/table.h"
#include "common/trace/trace.h"

/* The largest granularity of its units, in nanoseconds; 0 if it keeps every span. */
int64_t granularity_of(const struct trace *trace);
/* Sets `below_threshold` in the judgements of a joined table. `granularities` is by side. */
void granularity_mark_rows(struct table *table, const int64_t granularities[2]);

#endif
