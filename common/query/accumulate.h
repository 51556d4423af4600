/* One worker's share of a query: it walks trees and adds what the scope keeps to its rows. */
#ifndef QUERY_ACCUMULATE_H
#define QUERY_ACCUMULATE_H

#include "common/query/plan.h"

struct tally;

struct tally *tally_new(const struct plan *plan);
/* False if the scope leaves the unit out. Else its pieces and tally_end_unit must follow. */
bool tally_begin_unit(struct tally *tally, const struct unit *unit);
void tally_piece(struct tally *tally, const struct tree *piece);
void tally_end_unit(struct tally *tally, const struct unit *unit);

/* Frees the tallies, of which any may be NULL, and returns their sums over all runs. */
struct rows *tally_finish(const struct plan *plan, struct tally *const *tallies, size_t count);

#endif
