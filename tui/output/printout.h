/* Writes a table to a file as text, JSON, CSV, Markdown or folded stacks; or its trace's steps. */
#ifndef OUTPUT_PRINTOUT_H
#define OUTPUT_PRINTOUT_H

#include <stdio.h>

#include "common/query/query.h"
#include "common/query/table.h"

struct comparison;
struct explanation;
struct hotspot;
struct locations;

enum printout_format {
	PRINTOUT_TEXT,
	PRINTOUT_JSON,
	PRINTOUT_CSV,
	PRINTOUT_MARKDOWN,
	PRINTOUT_FOLDED,
	PRINTOUT_CHROME, /* the builds of side A, and not the table */
};

/* What to write. Every pointer is borrowed. */
struct printout {
	const struct table *table;
	const struct query *query;	       /* the query that gave the rows */
	struct trace *traces[2];	       /* by side; B's is NULL unless the table compares */
	const struct comparison *comparison;   /* names the sides; may be NULL */
	const struct explanation *explanation; /* what a comparison opens with; may be NULL */
	const struct hotspot *hotspot;	       /* what one trace opens with; may be NULL */
	const struct locations *locations;     /* of the rows; may be NULL */
	const double *exponents;	       /* of growth, by row, NAN for none; may be NULL */
	struct sort sort;
	/*
	 * The rows to write, depth first, each after its parent. NULL means all, in the order of
	 * `sort`. Text and Markdown say how many were left out.
	 */
	const uint32_t *order;
	size_t order_count;
	/* Keeps this many of the costliest rows, and in a tree their ancestors too. 0 keeps all. */
	size_t top;
	size_t width;	    /* columns that text should fit in; 0 keeps whole names */
	const char *filter; /* raw; shown as the reason for missing rows; may be NULL */
	/* In Markdown: a second table, which makes the two a short report for a bug tracker. */
	const struct printout *sequel;
};

/* The warnings of both sides and of their comparison, each once. The caller frees the list. */
struct strings printout_warnings(const struct printout *printout);

/* Flushes the file. Returns -1 with errno if it could not be written. */
int printout_write(const struct printout *printout, enum printout_format format, FILE *file);
/* Replaces `path` atomically, or returns -1 with errno and leaves it alone. */
int printout_save(const struct printout *printout, enum printout_format format, const char *path);

/* Looks up a name as --format takes it. False if there is none. */
bool printout_format_by_name(const char *name, enum printout_format *format);
/* The format for a file's extension: .json, .csv, .md, .folded; otherwise text. */
enum printout_format printout_format_of_path(const char *path);

#endif
