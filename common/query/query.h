/* The one query: keep the paths that hold the labels in scope, then group by a kind of label. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "common/query/rows.h"
#include "common/query/scope.h"

struct query {
	enum label_kind by; /* timer, function, header, template, unit, file or group */
	bool nested;	    /* group by the whole path of such labels: with LABEL_TIMER, the tree */
	struct scope scope;
	bool one_run; /* else the mean of all runs */
	uint32_t run; /* with one_run: an index below trace_run_count */
	/*
	 * Joins labels that should share a row, such as clones or the instances of a template. It
	 * keeps the kind, or returns LABEL_NONE to splice a timer or subject out. It runs on the
	 * workers, about once a label. A scope is met by the old label and by the new. May be NULL.
	 */
	label_id (*relabel)(const void *context, label_id label);
	const void *relabel_context;
};

/* NULL if cancelled. Reads only summaries where they can answer. */
struct rows *query_run(struct trace *trace, const struct query *query,
		       const struct progress *progress);

#endif
