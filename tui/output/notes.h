/* The words around a table, which text and Markdown share. Raw; the caller frees what is not const.
 */
#ifndef OUTPUT_NOTES_H
#define OUTPUT_NOTES_H

#include "tui/output/printer.h"

/* What was read and asked, and in a comparison how far to trust it: a line each. */
struct strings prose_opening(const struct page *page);
/* What was left out, what the marks mean, what was still running, and the recorder's cost. */
struct strings prose_closing(const struct page *page, bool with_warnings);

/* As --by spells it. */
const char *prose_grouping(const struct query *query);
/* "function main, timer ira"; empty for a scope that keeps everything. */
char *prose_scope(const struct scope *scope);
/* "still open in a.c, function main: backend > ira, for 2.50 s" */
char *prose_open_work(const struct open_work *work);
/* "s", or nothing for 1. */
const char *prose_plural(size_t count);
/* The recorder's estimate of its own cost in one run of the whole trace. */
struct value prose_overhead(const struct trace *trace);

#endif
