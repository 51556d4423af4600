/* The one query: keep the paths that hold the labels in scope, then group by a kind of label. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "common/base/map.h"
#include "common/query/grouping.h"
#include "common/query/rows.h"
#include "common/query/scope.h"

struct query {
	enum label_kind by; /* one of grouping_table */
	bool nested;	    /* group by the whole path of such labels: with LABEL_TIMER, the tree */
	/*
	 * Leaves the compiler's scaffolding out of rows of timers. A pass manager's time goes to
	 * its parent, and in a tree a timer that is entered within itself stays one row.
	 */
	bool folded;
	bool inclusive; /* totals hold the rows inside them, even if the grouping is exclusive */
	struct scope scope;
	const struct map *units; /* if not NULL, keeps only the units whose names are its keys */
	bool one_run;		 /* else the mean of all runs */
	uint32_t run;		 /* with one_run: an index below trace_run_count */
	/*
	 * If not NULL, gives one label to those that should share a row, such as the instances of a
	 * template. It returns a label of the same kind, or LABEL_NONE to leave a timer or subject
	 * out of every path. Workers call it, about once for each label. Both the old label and the
	 * new one can meet a term of the scope.
	 */
	label_id (*relabel)(const void *context, label_id label);
	const void *relabel_context;
};

/* NULL if cancelled. It reads the summaries of the units if they suffice, else the full trees. */
struct rows *query_run(struct trace *trace, const struct query *query,
		       const struct progress *progress);

#endif
