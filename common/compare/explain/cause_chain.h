/* Finds the causes that a headline names, each within the one before: a timer, in a function... */
#ifndef EXPLAIN_CAUSE_CHAIN_H
#define EXPLAIN_CAUSE_CHAIN_H

#include "common/compare/explain/causes.h"

/* Fills in the causes of an explanation that has its change. `timers` is judged by self time. */
void cause_chain_fill(struct explanation *explanation, struct cause_search *search,
		      const struct table *timers);

#endif
