/*
 * The flags that choose rows and their form, shared by browsing, report and diff:
 *
 *	struct query_options options = query_options_default();
 *
 *	while ((code = usage_next(&usage, argc, argv)) != -1)
 *		if (!query_options_take(&options, code, optarg))
 *			take_own_flag(code, optarg);
 *	query_options_finish(&options, argc, argv);
 */
#ifndef COMMANDS_QUERY_OPTIONS_H
#define COMMANDS_QUERY_OPTIONS_H

#include "tui/commands/usage.h"
#include "tui/output/printout.h"

/* For a usage's `flags`. Their codes are from 1024 up. */
extern const struct flag query_options_flags[];

struct query_options {
	struct query query; /* --by, --chains, the scopes, and the relabelling of --families */
	bool by_given;
	bool chains, families, scaffolding;
	struct sort sort; /* --sort, --order, --self, --reverse */
	bool sort_given;
	size_t top; /* 0 if not given */
	enum printout_format format;
	bool format_given;
	const char *const *paths; /* at least one */
	size_t path_count;
};

struct query_options query_options_default(void);
/* False if the flag is none of these. A bad argument is a usage error. */
bool query_options_take(struct query_options *options, int code, const char *argument);
/* Takes the operands as paths, and refuses flags that do not go together. */
void query_options_finish(struct query_options *options, int argc, char **argv);
/* Should rows be printed rather than browsed: is --format given, or the output no terminal? */
bool query_options_want_print(const struct query_options *options);
/* Is the format text or Markdown? Programs read the others, and rely on their defaults. */
bool query_options_for_people(const struct query_options *options);

#endif
