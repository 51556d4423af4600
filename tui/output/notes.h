/*
 * The lines above and below a table in text and Markdown. They may hold raw bytes from a file.
 * The caller frees what is not const.
 */
#ifndef OUTPUT_NOTES_H
#define OUTPUT_NOTES_H

#include "tui/output/printer.h"
#include "tui/text/column.h"

/* Printable, and fitted to `width` unless that is 0. NULL if there is none. */
char *notes_headline(const struct printout *printout, size_t width);
/* Above the table: the traces, the scope and filter, and how far to trust a comparison. */
struct strings notes_opening(const struct printer *printer);
/*
 * Below the table: a legend, unfinished work, and the recorder's overhead. Given the columns, also
 * the counters and rows that were left out.
 */
struct strings notes_closing(const struct printer *printer, const struct columns *columns,
			     bool with_warnings);

/* The kind of row, as --by spells it. */
const char *notes_grouping(const struct query *query);
/* The recorder's estimate of its own cost in one run of the whole trace. */
struct value notes_overhead(const struct trace *trace);
/* The units' wall time per run. Known only if some unit's total adds up several threads. */
struct value notes_wall(const struct trace *trace);

#endif
