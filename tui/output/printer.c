#include "tui/output/printer.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/comparison.h"

#define DIGEST_ROWS 15

enum mark {
	MARK_ABSENT,
	MARK_CANDIDATE,
	MARK_KEPT,
};

/* Which rows a printer keeps: the first of this order, and their ancestors. */
struct choice {
	struct sort sort;
	size_t rows;	    /* how many, besides ancestors */
	size_t rows_in_all; /* no more are taken once there are so many, with ancestors */
	bool changed_only;
};

/* In a tree the largest totals are only wrappers, so a digest goes by self figures. */
static struct choice choice_of(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	struct choice choice = { printout->sort, printout->top > 0 ? printout->top : SIZE_MAX,
				 SIZE_MAX, printer->digest };

	if (printer->digest && printout->top == 0) {
		choice.sort.measure.self |= printout->query->nested;
		choice.rows_in_all = DIGEST_ROWS;
	}
	return choice;
}

static void mark_kept(const struct table *table, struct choice choice, const uint32_t *ranking,
		      size_t length, uint8_t *marks)
{
	size_t taken = 0, kept = 0;

	for (size_t i = 0; i < length && taken < choice.rows && kept < choice.rows_in_all; i++) {
		if (marks[ranking[i]] == MARK_ABSENT ||
		    (choice.changed_only &&
		     table_change(table, ranking[i], choice.sort.measure).amount == 0))
			continue;
		taken++;
		for (uint32_t row = ranking[i]; row != ROW_NONE && marks[row] != MARK_KEPT;
		     row = table_key(table, row).parent) {
			marks[row] = MARK_KEPT;
			kept++;
		}
	}
}

static void keep_costliest(struct printer *printer)
{
	const struct choice choice = choice_of(printer);
	uint8_t *marks = xcalloc(table_count(printer->table), sizeof(*marks));
	size_t count = 0;

	for (size_t i = 0; i < printer->count; i++)
		marks[printer->rows[i]] = MARK_CANDIDATE;
	if (printer->printout->query->nested && choice.sort.key != SORT_NAME) {
		uint32_t *ranking = table_ranking(printer->table, &choice.sort);

		mark_kept(printer->table, choice, ranking, table_count(printer->table), marks);
		free(ranking);
	} else {
		mark_kept(printer->table, choice, printer->rows, printer->count, marks);
	}
	for (size_t i = 0; i < printer->count; i++)
		if (marks[printer->rows[i]] == MARK_KEPT)
			printer->rows[count++] = printer->rows[i];
	printer->count = count;
	free(marks);
}

struct printer printer_open(const struct printout *printout, FILE *file, bool digest)
{
	struct printer printer = {
		.printout = printout, .table = printout->table, .file = file, .digest = digest
	};

	if (printout->order == NULL) {
		printer.count = table_count(printout->table);
		printer.rows = table_order(printout->table, &printout->sort, NULL);
	} else {
		printer.count = printout->order_count;
		printer.rows = xcalloc(printer.count, sizeof(*printer.rows));
		memcpy(printer.rows, printout->order, printer.count * sizeof(*printer.rows));
	}
	if (digest || (printout->top > 0 && printout->top < printer.count))
		keep_costliest(&printer);
	return printer;
}

void printer_close(struct printer *printer)
{
	free(printer->rows);
}

bool printer_has_row(const struct printer *printer, size_t index)
{
	return index < printer->count && !ferror(printer->file);
}

size_t printer_left_out(const struct printer *printer)
{
	return table_count(printer->table) - printer->count;
}

label_id *printer_path(const struct printer *printer, uint32_t row)
{
	size_t length = (size_t)table_depth(printer->table, row) + 1;
	label_id *path = xcalloc(length, sizeof(*path));

	while (length > 0) {
		const struct row_key key = table_key(printer->table, row);

		path[--length] = key.label;
		row = key.parent;
	}
	return path;
}

const char *printer_symbol(label_id label)
{
	return label_display(label) != label_name(label) ? label_name(label) : NULL;
}

const char *printer_group(label_id label)
{
	return label_group(label) != LABEL_NONE ? label_name(label_group(label)) : NULL;
}

enum side printer_side_count(const struct printer *printer)
{
	return table_compares(printer->table) ? SIDE_B + 1 : SIDE_A + 1;
}

const char *printer_side_name(const struct printer *printer, enum side side)
{
	const struct printout *printout = printer->printout;

	return printout->comparison != NULL ? comparison_side(printout->comparison, side)->name
					    : trace_name(printout->traces[side]);
}
