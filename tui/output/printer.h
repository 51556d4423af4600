/* A printout with its rows chosen: what each format's writer is given. */
#ifndef OUTPUT_PRINTER_H
#define OUTPUT_PRINTER_H

#include "tui/output/printout.h"

struct printer {
	const struct printout *printout;
	const struct table *table;
	FILE *file;
	uint32_t *rows; /* depth first, each after its parent */
	size_t count;
	bool largest_only; /* of a comparison, for a pull request: only the largest changes */
};

struct printer printer_open(const struct printout *printout, FILE *file, bool largest_only);
void printer_close(struct printer *printer);

/* Is there an index-th row, and is the file still sound? */
bool printer_has_row(const struct printer *printer, size_t index);
size_t printer_left_out(const struct printer *printer);
/* The labels from the top down to the row, table_depth + 1 of them, for the caller to free. */
label_id *printer_path(const struct printer *printer, uint32_t row);
/* The symbol of a label that is shown demangled, or NULL. */
const char *printer_symbol(label_id label);
/* A timer's group, or NULL. */
const char *printer_group(label_id label);

/* 1, or 2 in a comparison. */
enum side printer_side_count(const struct printer *printer);
const char *printer_side_name(const struct printer *printer, enum side side);

void printout_text(const struct printer *printer);
void printout_json(const struct printer *printer);
void printout_csv(const struct printer *printer);
void printout_markdown(const struct printer *printer);
void printout_folded(const struct printer *printer);

#endif
