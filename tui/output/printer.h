/* Chooses the rows of a printout, as for --top. Each format's writer is given the result. */
#ifndef OUTPUT_PRINTER_H
#define OUTPUT_PRINTER_H

#include "tui/output/printout.h"

struct printer {
	const struct printout *printout;
	const struct table *table;
	FILE *file;
	uint32_t *rows; /* depth first, each after its parent */
	size_t count;
	bool largest_only; /* only the largest changes, as Markdown shows a comparison */
};

struct printer printer_open(const struct printout *printout, FILE *file, bool largest_only);
void printer_close(struct printer *printer);

/* Is there an index-th row, and has no write failed? */
bool printer_has_row(const struct printer *printer, size_t index);
size_t printer_left_out(const struct printer *printer);
/* The labels of the row's ancestors and its own: table_depth + 1, for the caller to free. */
label_id *printer_path(const struct printer *printer, uint32_t row);
/* The symbol of a label that is shown demangled, or NULL. */
const char *printer_symbol(label_id label);
/* In a table with several kinds of row, the label's kind. NULL for a row in brackets. */
const char *printer_kind(label_id label);
/* A timer's group, or NULL. */
const char *printer_group(label_id label);

/* 1, or 2 in a comparison. */
enum side printer_side_count(const struct printer *printer);
const char *printer_side_name(const struct printer *printer, enum side side);

/* Makes raw lines printable, writes them, and frees them. */
void printout_text_lines(FILE *file, struct strings lines);

/* The writers, each in the file of its name. */
void printout_text(const struct printer *printer);
void printout_json(const struct printer *printer);
void printout_csv(const struct printer *printer);
void printout_markdown(const struct printer *printer);
void printout_folded(const struct printer *printer);

#endif
