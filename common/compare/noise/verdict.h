/*
 * Gives each change an interval, and the verdict that follows. ptview-internals(7) has
 * the method.
 */
#ifndef NOISE_VERDICT_H
#define NOISE_VERDICT_H

#include "common/compare/noise/drift.h"

/* Judges the total and each row, by self or total time. Stops early in a cancelled parallel job. */
void verdict_judge_table(struct table *table, const struct samples *samples, bool self,
			 const struct drift *drift);
/* Judges a total that is in no table. `times` has an amount for every run of `samples`. */
struct judgement verdict_judge_total(const struct samples *samples, const double *times,
				     const struct drift *drift);

#endif
