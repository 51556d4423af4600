/* The one query: keep the paths that hold the labels in scope, then group by a kind of label. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "common/query/rows.h"
#include "common/trace/trace.h"

#define SCOPE_MAX_TERMS 16

/*
 * Met by `label`; or, if that is LABEL_NONE, by any label of `kind` that answers to `text`.
 * The label of a row in brackets keeps the paths that hold no label of its kind.
 */
struct scope_term {
	label_id label;
	enum label_kind kind;
	const char *text; /* borrowed */
};

/* A zeroed scope keeps everything. */
struct scope {
	struct scope_term
		terms[SCOPE_MAX_TERMS]; /* all must be met; units and groups can be terms */
	size_t term_count;
	const label_id *path; /* borrowed; if given, a path's timers must begin with these */
	size_t path_length;
	const char *file; /* borrowed; if given, only units read from this file */
};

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
