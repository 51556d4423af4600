/* Tells change from noise. ptview-diff(1) states the method. */
#ifndef NOISE_VERDICT_H
#define NOISE_VERDICT_H

#include "common/compare/noise/drift.h"

/*
 * Gives the total and each row of `table`, which the samples are of, a verdict and spreads, by its
 * self or total time. `drift` is told from the table's own rows; `outer` from the whole of which
 * the table shows a scope, or is zeroed. Stops early in a cancelled parallel job.
 */
void verdict_judge_table(struct table *table, const struct samples *samples, bool self,
			 const struct drift *drift, const struct drift *outer);

#endif
