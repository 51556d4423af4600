/* Adds up one worker's share of a query: it walks trees, and adds what the scope keeps to rows. */
#ifndef QUERY_ACCUMULATOR_H
#define QUERY_ACCUMULATOR_H

#include "common/query/plan.h"

struct accumulator;

struct accumulator *accumulator_new(const struct plan *plan);
/* False if the scope leaves the unit out. Otherwise add its pieces, and then end the unit. */
bool accumulator_begin_unit(struct accumulator *accumulator, const struct unit *unit);
void accumulator_add_piece(struct accumulator *accumulator, const struct tree *piece);
void accumulator_end_unit(struct accumulator *accumulator, const struct unit *unit);

/* Frees the accumulators, some of which may be NULL. Returns their rows, summed over all runs. */
struct rows *accumulator_finish(const struct plan *plan, struct accumulator *const *accumulators,
				size_t count);

#endif
