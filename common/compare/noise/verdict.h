/* Decides which changes are real and which are noise. ptview-internals(7) gives the method. */
#ifndef NOISE_VERDICT_H
#define NOISE_VERDICT_H

#include "common/compare/noise/drift.h"

/*
 * Gives a verdict and spreads to the total and to each row of `table`, by self or total time.
 * `drift` is estimated from the table's own rows. If the table shows a scope, `outer` is the drift
 * of the whole trace; otherwise it is zeroed. Stops early in a cancelled parallel job.
 */
void verdict_judge_table(struct table *table, const struct samples *samples, bool self,
			 const struct drift *drift, const struct drift *outer);

#endif
