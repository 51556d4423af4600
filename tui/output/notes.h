/* The words around a table, which text and Markdown share. Raw; the caller frees what is not const.
 */
#ifndef OUTPUT_NOTES_H
#define OUTPUT_NOTES_H

#include "tui/output/printer.h"

/* What was read and asked, and in a comparison how far to trust it: a line each. */
struct strings notes_opening(const struct printer *printer);
/* What was left out, what the marks mean, what was still running, and the recorder's cost. */
struct strings notes_closing(const struct printer *printer, bool with_warnings);

/* As --by spells it. */
const char *notes_grouping(const struct query *query);
/* The recorder's estimate of its own cost in one run of the whole trace. */
struct value notes_overhead(const struct trace *trace);

#endif
