/* Prepares a query: what each label means to it, and which summary of a unit can answer it. */
#ifndef QUERY_PLAN_H
#define QUERY_PLAN_H

#include "common/query/query.h"

struct plan {
	const struct query *query;
	struct scope_term terms[SCOPE_MAX_TERMS + 1]; /* a path of one remainder becomes a term */
	size_t term_count, path_length;
	/*
	 * Masks of terms: those that a unit meets, that a path meets, and that the
	 * empty path does.
	 */
	uint32_t unit_terms, node_terms, root_terms;
	uint32_t phase_terms;
	/* By term: the kinds of label that undo it, unless they meet it themselves. */
	uint32_t undone_by[SCOPE_MAX_TERMS + 1];
	const struct grouping *grouping;
	uint32_t reads;	    /* the kinds of label that the rows or the scope refer to */
	bool exclusive;	    /* a row's total is its self time */
	bool folds;	    /* the rows are timers, without scaffolding */
	label_id remainder; /* the row for what lies outside every label of the grouped kind */
	label_id ungrouped; /* the group of timers that have none */
	enum pt_detail detail;
};

/* What one label means to a query. */
struct label_use {
	label_id label;
	label_id row;		/* the label of its row, if it is of the grouped kind */
	label_id timer;		/* its label in a path of timers, or LABEL_NONE */
	uint32_t terms, undone; /* masks of the terms that it meets, and that it undoes */
	bool rejoins;		/* if it is on the scope's path already, it leads back there */
};

void plan_make(struct plan *plan, const struct query *query);
struct label_use plan_label_use(const struct plan *plan, label_id label);
/* The same within an aside, which stays in the phase around it, lest a phase be listed twice. */
struct label_use plan_use_in_aside(const struct plan *plan, struct label_use use);
/*
 * The row that the root of a unit belongs to: the remainder, the unit or its file. LABEL_NONE if
 * the scope leaves the unit out.
 */
label_id plan_root_label(const struct plan *plan, const struct unit *unit);

#endif
