/* Finds the timer, subject or unit in which most of a change lies. */
#ifndef EXPLAIN_CAUSES_H
#define EXPLAIN_CAUSES_H

#include <math.h>

#include "common/compare/explain/explain.h"

enum cause_kind {
	CAUSE_TIMER,
	CAUSE_SUBJECT,
	CAUSE_UNIT,
	CAUSE_KIND_COUNT,
};

struct cause_search {
	struct comparison *comparison;
	struct scope scope;
	struct measure measure;
	enum label_kind timer_kind; /* what a CAUSE_TIMER is: LABEL_TIMER or LABEL_PHASE */
	int direction;		    /* 1 looks for growth, -1 for savings */
	bool compilers_differ;
	struct map moved; /* its keys are timers that are no cause, whatever their change */
	const struct progress *progress;
	bool cancelled;
};

struct top_causes {
	struct cause first, second;
	struct cause opposite; /* the largest change the other way */
	enum verdict verdict, opposite_verdict;
	bool encloses; /* the first counts by self time, and others of its kind changed within it */
};

static inline bool cause_is_real(enum verdict verdict, int direction)
{
	return verdict == (direction > 0 ? VERDICT_SLOWER : VERDICT_FASTER);
}

static inline double cause_size(struct cause cause)
{
	return fabs((double)cause.change);
}

/* A flat table of the scope, with verdicts if the measure is a clock. NULL if cancelled. */
struct table *causes_query(struct cause_search *search, enum label_kind by, struct measure measure);
/* Searches a flat table by `kind`. A change beyond noise outranks a larger one within noise. */
struct top_causes causes_among(const struct cause_search *search, enum label_kind kind,
			       const struct table *table, struct measure measure);
bool causes_stronger(const struct top_causes *left, const struct top_causes *right, int direction);
/* Does the scope, or what the sides stand for, name a label of this kind? */
bool causes_fixed(const struct cause_search *search, enum label_kind kind);
/* Finds nothing if the scope already names a label of this kind. */
struct top_causes causes_find(struct cause_search *search, enum cause_kind kind);
/* Adds the label to the scope of the search. False if the scope is full. */
bool causes_narrow(struct cause_search *search, label_id label);

#endif
