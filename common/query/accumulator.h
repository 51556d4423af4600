/* One worker's share of a query: it walks trees and adds what the scope keeps to its rows. */
#ifndef QUERY_ACCUMULATOR_H
#define QUERY_ACCUMULATOR_H

#include "common/query/plan.h"

struct accumulator;

struct accumulator *accumulator_new(const struct plan *plan);
/* False if the scope leaves the unit out. Else its pieces and accumulator_end_unit must follow. */
bool accumulator_begin_unit(struct accumulator *accumulator, const struct unit *unit);
void accumulator_add_piece(struct accumulator *accumulator, const struct tree *piece);
void accumulator_end_unit(struct accumulator *accumulator, const struct unit *unit);

/* Frees the accumulators, of which any may be NULL, and returns their sums over all runs. */
struct rows *accumulator_finish(const struct plan *plan, struct accumulator *const *accumulators,
				size_t count);

#endif
