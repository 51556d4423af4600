/*
 * What an importer provides. Each defines one `const struct importer NAME_importer` in its own
 * file, and has one line in the table in import.c. Importers run on many threads at once.
 */
#ifndef LOG_IMPORTER_H
#define LOG_IMPORTER_H

#include "common/import/log/log.h"

#define IMPORTER_MAX_WORDS 2

/* A number with a decimal point, in raw text that ends with a NUL. */
struct printed_number {
	struct slice before; /* up to 96 bytes, which end at the point */
	size_t decimals;
	const char *after;
};

/* An importer sets either `read_file`, or the fields after it. */
struct importer {
	/*
	 * For a format that fills a whole file. Reads from the first byte, and adds units and
	 * warnings to the datafile or fails it. If the first bytes show another format, it returns
	 * at once and leaves the datafile untouched.
	 */
	void (*read_file)(struct datafile *datafile, struct input *input);

	/*
	 * For a report that may stand anywhere in a build log. A file is read as a log only if it
	 * holds one of some importer's `words`, or a number that its `is_cell` accepts. This test
	 * must match a few rows pasted without their heading. A false match only costs time.
	 */
	const char *words[IMPORTER_MAX_WORDS];
	bool (*is_cell)(const struct printed_number *number);
	size_t cell_decimals; /* unless 0, `is_cell` is asked only about numbers with this many */

	size_t state_size; /* the state starts zeroed */
	/*
	 * Is given every line of the log, and picks out its own. It must take time in proportion to
	 * the line's length, and very little for a line of other output.
	 */
	void (*read_line)(void *state, struct log *log, const struct log_line *line);
	/* After the last line: adds any open report, and frees what the state holds. */
	void (*finish)(void *state, struct log *log);
	/*
	 * A line with a string literal that ends in \n is usually datafile code that prints or
	 * tests a report, so it is withheld unless this is set.
	 */
	bool reads_string_literals;
};

#endif
