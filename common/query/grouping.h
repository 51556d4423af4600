/* The ways to divide time into rows, as --by names them. Each is known by a kind of label. */
#ifndef QUERY_GROUPING_H
#define QUERY_GROUPING_H

#include "common/trace/trace.h"

struct grouping {
	enum label_kind by;
	uint32_t reads; /* LABEL_BIT of each kind of label that decides the row */
	const char *name;
	const char
		*remainder; /* the row for time outside every such label; NULL if there is none */
	bool exclusive;	    /* unless rows are nested, time counts for the innermost row alone */
	bool lacks_calls;   /* a row is not something that is entered */
	bool chains;	    /* its rows can be nested under those that led to them */
};

/* In the order in which help lists them. */
extern const struct grouping grouping_table[];
extern const size_t grouping_count;

/* Both return NULL if there is no such grouping. */
const struct grouping *grouping_of(enum label_kind by);
const struct grouping *grouping_named(const char *name);

/* The label of its remainder, or LABEL_NONE. */
label_id grouping_remainder(const struct grouping *grouping);
/* The first grouping that has this row in brackets. */
const struct grouping *grouping_of_remainder(label_id remainder);
/* Is the label of a kind that this grouping has rows for? */
bool grouping_lists(enum label_kind by, label_id label);
/* Does the trace name any label that would get a row? */
bool grouping_applies(enum label_kind by, const struct trace *trace);

#endif
