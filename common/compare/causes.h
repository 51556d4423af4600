/* Finds the timer, subject or unit in which most of a change lies. */
#ifndef COMPARE_CAUSES_H
#define COMPARE_CAUSES_H

#include "common/compare/explain.h"

enum cause_kind {
	CAUSE_TIMER,
	CAUSE_SUBJECT,
	CAUSE_UNIT,
	CAUSE_KIND_COUNT,
};

struct search {
	struct comparison *comparison;
	struct scope scope;
	struct measure measure;
	int direction; /* 1 looks for growth, -1 for savings */
	const struct progress *progress;
	bool cancelled;
};

struct suspects {
	struct cause first, second;
	struct cause opposite; /* the largest change the other way */
	enum verdict verdict, opposite_verdict;
};

/* A change beyond noise comes before any larger one that is not. */
struct suspects causes_in_table(const struct table *table, struct measure measure, int direction);
/* Finds none of a kind that the scope already fixes. */
struct suspects causes_find(struct search *search, enum cause_kind kind);
/* Goes on within the label, if the scope has room for it. */
bool causes_narrow(struct search *search, label_id label);

/* Fills in the causes of an explanation that has its change. `timers` is judged by self time. */
void causes_explain(struct explanation *explanation, struct search *search,
		    const struct table *timers);

#endif
