/* Names and compares measures, and chooses one that a table has when the wanted one is missing. */
#ifndef QUERY_MEASURE_H
#define QUERY_MEASURE_H

#include "common/query/table.h"

bool measure_equal(struct measure left, struct measure right);
/* As --sort spells it, such as "elapsed", or the counter's raw name. */
const char *measure_name(struct measure measure);

/* `wanted`, unless no row knows it. Then a clock, memory or a counter that some row does know. */
struct measure measure_known(const struct table *table, struct measure wanted);
/* `wanted` if it is a clock. Else the first clock that some row knows, or else elapsed time. */
struct measure measure_known_clock(const struct table *table, struct measure wanted);
/*
 * For a comparison: `wanted` if it is a clock that both sides have. Else elapsed or CPU time, if
 * both have that.
 */
struct measure measure_shared_clock(const struct table *table, struct measure wanted);
/*
 * The inclusive measure in which to give the total of a table that is sorted by `sorted`. Calls
 * have no total, as each row counts the entries of its own label, so a clock stands in for them.
 */
struct measure measure_for_total(const struct table *table, struct measure sorted);
/* Did either side spend much of its elapsed time waiting, as its CPU time shows? */
bool measure_waited(const struct table *table);
/* The share of a side's elapsed time that was not CPU time, from 0 to 1. 0 if that is unknown. */
double measure_waiting(const struct table *table, enum side side);
/*
 * Was that more than half, on any side? Then elapsed time says more of the machine
 * than the code.
 */
bool measure_mostly_waited(const struct table *table);
/*
 * `wanted`; but CPU time in place of elapsed time, if the compilers mostly waited and
 * rows have it.
 */
struct measure measure_of_work(const struct table *table, struct measure wanted);

#endif
