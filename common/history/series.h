/* One query over a history: the figure of the total and of each row at every point. */
#ifndef HISTORY_SERIES_H
#define HISTORY_SERIES_H

#include "common/history/history.h"
#include "common/history/levels.h"
#include "common/query/query.h"

/* A row is kept if it is among this many largest at some point. */
#define SERIES_LARGEST_ROWS 1000

struct series_row {
	struct row_key key; /* its parent is an index into the rows; the total has no label */
	uint32_t depth;
	double *amounts;      /* by point; NAN where it is skipped or did not measure the figure */
	struct levels levels; /* with the history's own indexes of points */
};

struct series {
	const struct history *history;
	struct query query; /* borrows what the caller's did */
	struct measure measure;
	struct figures *totals; /* by point */
	struct series_row total;
	struct series_row *rows; /* parents before their children */
	size_t count, capacity;
	bool matched;	 /* the scope kept something at some point */
	bool drops_rows; /* that are never among the largest */
};

/* Reads the points again, unless the query is for the flat list of timers. NULL if cancelled. */
struct series *series_query(const struct history *history, const struct query *query,
			    struct measure measure, const struct progress *progress);
void series_free(struct series *series);

/* Why the total has no amount at this point; NULL if it has one. */
const char *series_why_skipped(const struct series *series, size_t point);
/* The labels of the row's ancestors and its own, for the caller to free. */
label_id *series_path(const struct series *series, const struct series_row *row);

/*
 * The first `*count` rows and their ancestors, depth first, for the caller to free; sets `*count`.
 * Rows are sorted by name, or else by their largest change and then by their last level.
 */
uint32_t *series_order(const struct series *series, const struct sort *sort, size_t *count);

#endif
