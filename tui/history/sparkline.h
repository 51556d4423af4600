/* A row of a history in one line of bars, and the scale that it shares with the large plot. */
#ifndef HISTORY_SPARKLINE_H
#define HISTORY_SPARKLINE_H

#include "common/history/series.h"

#define SPARKLINE_GAP "x"

struct scale {
	double low, high; /* `high` is above `low`; a slow run may lie above it */
};

struct scale sparkline_scale(const struct series_row *row, size_t points);
/*
 * A column for each point, or at most `width` columns that each show the least of some points. The
 * caller frees it.
 */
char *sparkline_of(const struct series_row *row, size_t points, size_t width, bool utf8);

#endif
