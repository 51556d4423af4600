/* Loads, queries and prints for the commands. On failure each step exits with a message. */
#ifndef COMMANDS_PRINT_H
#define COMMANDS_PRINT_H

#include "common/load/load.h"
#include "tui/commands/query_options.h"

/*
 * Loads the paths as one trace, with progress on a terminal. `how` may be NULL. The warnings wait
 * for print_warnings, as a query may add to them.
 */
struct trace *print_load(const char *const *paths, size_t count, const struct load_options *how);
/* On standard error. */
void print_warnings(const struct trace *trace);

/* The columns of standard output, or 0 if it is no terminal. */
size_t print_width(void);

/* Fails if the scope matches nothing, or no row has the counter to sort by. */
void print_check_table(const struct query_options *options, const struct table *table);
/*
 * Writes the printout to standard output, with the query, sort, top and format of the options and
 * the terminal's width, and all printout_warnings to standard error.
 */
void print_table(const struct query_options *options, struct printout printout);

/* All of `ptview report` once the trace is loaded. */
void print_report(const struct query_options *asked, struct trace *trace);

#endif
