/*
 * Compares two traces, or two parts of one. Any query gives one table with both sides and verdicts.
 */
#ifndef COMPARE_COMPARISON_H
#define COMPARE_COMPARISON_H

#include "common/compare/match/comparison_side.h"
#include "common/compare/shared_units.h"
#include "common/query/measure.h"
#include "common/query/query.h"

/* With fewer runs than this on either side, every verdict is VERDICT_UNTESTED. */
#define COMPARISON_RUNS_NEEDED 4

struct comparison;

/* Reads no figures: labels are matched when a query first needs them. One thread at a time. */
struct comparison *comparison_new(const struct comparison_side *a, const struct comparison_side *b);
void comparison_free(struct comparison *comparison);

/* Its name is never NULL. */
const struct comparison_side *comparison_side(const struct comparison *comparison, enum side side);
/* Exchanges A and B. Labels from earlier tables stay valid in scopes and keys. */
void comparison_swap(struct comparison *comparison);

/* Leaves out the units that only one side has. Call it before the first query. */
void comparison_keep_common(struct comparison *comparison);
bool comparison_keeps_common(const struct comparison *comparison);
/* False if that leaves out any unit. Known after the first query. */
bool comparison_keeps_all(const struct comparison *comparison);
/* It lasts until the sides are swapped. NULL if cancelled. */
const struct shared_units *comparison_shared_units(struct comparison *comparison,
						   const struct progress *progress);

/*
 * Runs `query` on both sides, within their base scopes, and joins rows that are the same thing
 * under two names. The table's labels may be used in the scope of a later query. The query's own
 * `relabel` is applied after the matching. Verdicts and spreads are those of
 * measure_shared_clock(tested), so query again when the clock or `self` changes. The caller frees
 * the table. NULL if cancelled.
 */
struct table *comparison_query(struct comparison *comparison, const struct query *query,
			       struct measure tested, const struct progress *progress);

/* The same without verdicts. It is quicker, as verdicts need a query for every run. */
struct table *comparison_join(struct comparison *comparison, const struct query *query,
			      const struct progress *progress);

/* What a subject of one side is called in the tables so far. Safe on any thread. */
label_id comparison_joint_label(const struct comparison *comparison, enum side side, label_id own);
/* The CPU time of each side's whole build, and its change. False unless every run has one. */
bool comparison_build_cpu(struct comparison *comparison, int64_t means[2],
			  struct judgement *judgement);

/* How many labels of one side have `joint` as their joint label. Sets `*first` to one of them. */
size_t comparison_own_labels(const struct comparison *comparison, enum side side, label_id joint,
			     label_id *first);
/* `joint` with one side's own labels in its terms. `comparison` may be NULL. */
struct scope comparison_own_scope(const struct comparison *comparison, enum side side,
				  const struct scope *joint);
/* Were LLVM's pass managers left out, to match the passes? Known after a query by timer. */
bool comparison_splices(const struct comparison *comparison);
/* Have both sides enough runs for verdicts? */
bool comparison_is_tested(const struct comparison *comparison);

#endif
