/* The rows of one trace, or of two joined: what the screen and every output format show. */
#ifndef QUERY_TABLE_H
#define QUERY_TABLE_H

#include "common/base/parallel.h"
#include "common/query/rows.h"
#include "common/tree/metric.h"

/* Wherever a function takes a row, this stands for the total. */
#define TABLE_TOTAL ROW_NONE

struct table;

enum side {
	SIDE_A, /* the baseline; the only side of a table that compares nothing */
	SIDE_B,
};

/* One number of a row. A zeroed struct is total elapsed time. */
struct measure {
	enum metric metric;
	label_id counter; /* with METRIC_COUNTER */
	bool self;
};

struct value {
	int64_t amount; /* 0 unless known */
	bool known;
	bool partial; /* a sum of known and unknown figures */
};

enum verdict {
	VERDICT_UNTESTED,
	VERDICT_SAME, /* no change shown; see `unsure` */
	VERDICT_SLOWER,
	VERDICT_FASTER,
};

/* Where a change lies, in nanoseconds. */
struct interval {
	int64_t low, high;
};

/* What a comparison found out about a row beyond its figures. Starts zeroed. */
struct judgement {
	enum verdict verdict;
	bool below_threshold; /* the side that lacks the row may have dropped it as too short */
	bool unsure;	      /* with VERDICT_SAME: the runs do not rule out a change either */
	bool changed_inside;  /* a row below it in a tree is slower or faster */
	bool has_spread; /* and the rest, which is in nanoseconds of the measure that was tested */
	int64_t spread[2];	     /* of each side's runs */
	int64_t estimate;	     /* of the change, without the slowest runs */
	struct interval undisturbed; /* around that */
	struct interval interval;    /* the same, widened to hold the change of the means */
};

/* Which sides have a row. */
enum presence {
	PRESENT_IN_BOTH, /* also any row of a table that compares nothing */
	PRESENT_NEW,
	PRESENT_GONE,
	PRESENT_BELOW_THRESHOLD, /* on one side only, and the other may have dropped it */
};

enum sort_key {
	SORT_AMOUNT, /* the measure; in a comparison, the size of its change, real ones first */
	SORT_NAME,
	SORT_A,
	SORT_B,
	SORT_PERCENT, /* the size of the change against the row's own baseline */
};

/* Largest first and names from A, unless reversed. Unknown figures always come last. */
struct sort {
	enum sort_key key;
	struct measure measure;
	bool reverse;
};

/* Both take over the rows. A join pairs rows of equal keys. */
struct table *table_of(struct rows *rows);
struct table *table_join(struct rows *a, struct rows *b);
void table_free(struct table *table);

bool table_compares(const struct table *table);
/* Did the scope keep any path, on either side? */
bool table_matched(const struct table *table);
/* Rows are numbered from 0, parents before their children. */
uint32_t table_count(const struct table *table);
struct row_key table_key(const struct table *table, uint32_t row);
uint32_t table_depth(const struct table *table, uint32_t row);
uint32_t table_find(const struct table *table, struct row_key key);
/* The rows of one side. NULL for side B of a table that compares nothing. */
const struct rows *table_rows(const struct table *table, enum side side);

/* NULL on a side that lacks the row. */
const struct figures *table_figures(const struct table *table, uint32_t row, enum side side,
				    bool self);
struct value table_value(const struct table *table, uint32_t row, enum side side,
			 struct measure measure);
/* B minus A. A side that lacks the row counts as 0, if that side measures this metric at all. */
struct value table_change(const struct table *table, uint32_t row, struct measure measure);
/* The change in percent of the row's amount in A. False unless that is known and above 0. */
bool table_change_percent(const struct table *table, uint32_t row, struct measure measure,
			  double *percent);
/* Is any figure of the row on this side partial? */
bool table_partial(const struct table *table, uint32_t row, enum side side);
/* Does any row of either side know this metric? If not, its column would hold only dashes. */
bool table_knows(const struct table *table, enum metric metric);

/* The counters of both sides, in the order of their names. */
size_t table_counter_count(const struct table *table);
label_id table_counter(const struct table *table, size_t index);

const struct judgement *table_judgement(const struct table *table, uint32_t row);
void table_judge(struct table *table, uint32_t row, const struct judgement *judgement);
/* Is the row slower or faster, or one below it? */
bool table_holds_change(const struct table *table, uint32_t row);
enum presence table_presence(const struct table *table, uint32_t row);
/* How much one side's runs vary. Unknown if the row was not tested, or the side lacks it. */
struct value table_spread(const struct table *table, uint32_t row, enum side side);
/* One end of the change's interval. Unknown if the row was not tested. */
struct value table_bound(const struct table *table, uint32_t row, bool high);
/* For programs: "untested", "same", "slower" or "faster". */
const char *verdict_name(enum verdict verdict);
/* For people: one of those, or "unsure", or "inside" if only a row below it has changed. */
const char *verdict_word(const struct judgement *judgement);

/*
 * All rows depth first, siblings sorted, asides after their ordinary siblings; ties in a fixed
 * order. The caller frees the array of table_count rows. NULL if cancelled.
 */
uint32_t *table_order(const struct table *table, const struct sort *sort,
		      const struct progress *progress);

/* The same, but sorted as if no row had a parent; of two that tie, the shallower comes first. */
uint32_t *table_ranking(const struct table *table, const struct sort *sort);

/* Unknown for a metric that is not a member of struct figures. `figures` may be NULL. */
struct value figures_value(const struct figures *figures, enum metric metric);

#endif
