/* A sheet with its rows chosen: what each format's writer is given. */
#ifndef OUTPUT_REPORT_ROWS_H
#define OUTPUT_REPORT_ROWS_H

#include "tui/output/printout.h"

struct page {
	const struct sheet *sheet;
	const struct table *table;
	FILE *file;
	uint32_t *rows; /* depth first, each after its parent */
	size_t count;
	bool digest; /* of a comparison, for a pull request: only the largest changes */
};

struct page page_open(const struct sheet *sheet, FILE *file, bool digest);
void page_close(struct page *page);

/* Is there an index-th row, and is the file still sound? */
bool page_has_row(const struct page *page, size_t index);
size_t page_left_out(const struct page *page);
/* The labels from the top down to the row, table_depth + 1 of them, for the caller to free. */
label_id *page_path(const struct page *page, uint32_t row);
/* The symbol of a label that is shown demangled, or NULL. */
const char *page_symbol(label_id label);
/* A timer's group, or NULL. */
const char *page_group(label_id label);

/* 1, or 2 in a comparison. */
enum side page_side_count(const struct page *page);
const char *page_side_name(const struct page *page, enum side side);

void write_text(const struct page *page);
void write_json(const struct page *page);
void write_csv(const struct page *page);
void write_markdown(const struct page *page);
void write_folded(const struct page *page);

#endif
