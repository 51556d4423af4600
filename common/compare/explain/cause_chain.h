/* The causes of a headline, each within the one before. */
#ifndef EXPLAIN_CAUSE_CHAIN_H
#define EXPLAIN_CAUSE_CHAIN_H

#include "common/compare/explain/causes.h"

/* Fills in the causes of an explanation that has its change. `timers` is judged by self time. */
void cause_chain_fill(struct explanation *explanation, struct cause_search *search,
		      const struct table *timers);

#endif
