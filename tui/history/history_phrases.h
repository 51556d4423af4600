/* The sentences and figures of a history, for the screen and the printed forms. */
#ifndef HISTORY_HISTORY_PHRASES_H
#define HISTORY_HISTORY_PHRASES_H

#include "common/history/origin.h"
#include "tui/text/number.h"

/* An amount of the series, which may be NAN. */
struct value history_value(double amount);
struct number history_amount(const struct series *series, double amount);
/* From the first level to the last: "+15%", "new" or "gone". Empty if no change was found. */
struct number history_net_change(const struct series_row *row);

/* The strings below are for the caller to free. */

/*
 * "3fa1c2e: +1.90 s (+15%), 81% in <regex>, through util/codecs.h". It is printable, and fits
 * `width` columns unless that is 0. `origin` may be NULL.
 */
char *history_headline(const struct series *series, const struct level_change *change,
		       const struct origin *origin, size_t width);
/* Printable, in at most `width` columns or SHORTEN_NO_LIMIT. */
char *history_row_name(const struct series_row *row, size_t width);
/* What stands in place of the headlines of a row that has no change. */
char *history_no_change(const struct series *series, const struct series_row *row);
/* Raw: where the largest change lies, "3fa1c2e" or "creep", and how many more there are. */
char *history_where(const struct series *series, const struct series_row *row);
/* Raw: "30 points, 2 skipped". */
char *history_count(const struct history *history);
/* Raw: "3fa1c2e (07.pt)", or just the name if that begins with the commit. */
char *history_point_name(const struct point *point);
/* Raw: that the last point is far from its level; or NULL. */
char *history_odd_end(const struct series *series, const struct series_row *row);
/* "CPU time", "self elapsed time", or a counter's raw name. */
char *history_figure(const struct series *series);

/* Raw lines: each point that is skipped, and why; then the other warnings. */
struct strings history_warnings(const struct series *series);

#endif
