/* A query made ready to run: what each label means to it, and how little it needs to read. */
#ifndef QUERY_PLAN_H
#define QUERY_PLAN_H

#include "common/query/query.h"

struct plan {
	const struct query *query;
	struct scope_term terms[SCOPE_MAX_TERMS + 1]; /* a path of one remainder becomes a term */
	size_t term_count, path_length;
	/* A bit for each term: those met by a unit, by a node, and by lacking a kind of node. */
	uint32_t unit_terms, node_terms, absent_terms;
	label_id remainder; /* the row for what lies outside every label of the grouped kind */
	label_id ungrouped; /* the group of timers that have none */
	bool names_files;   /* in its scope or its rows */
	enum pt_detail detail;
};

struct label_use {
	label_id label;
	label_id row;	/* the label of its row, if it is of the grouped kind */
	label_id timer; /* what it is in a path of timers, if anything */
	uint32_t terms; /* that it meets; for an absent term, that it is of the kind */
};

void plan_make(struct plan *plan, const struct query *query);
struct label_use plan_label_use(const struct plan *plan, label_id label);
/* The row of the unit's root: the remainder, the unit or its file. LABEL_NONE if out of scope. */
label_id plan_root_label(const struct plan *plan, const struct unit *unit);

#endif
