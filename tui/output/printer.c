#include "tui/output/printer.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/comparison.h"
#include "common/compare/explain/explain.h"

#define LARGEST_CHANGES 15

enum row_state {
	STATE_ABSENT,
	STATE_CANDIDATE,
	STATE_KEPT,
};

/* Which rows to keep: the first few in this order, and their ancestors. */
struct row_limit {
	struct sort sort;
	size_t rows;	    /* how many, besides ancestors */
	size_t rows_in_all; /* no more are taken once there are so many, with ancestors */
	bool changed_only;
};

/* A tree's largest changes are chosen by self time: by total they would be the outermost rows. */
static struct row_limit limit_of(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	struct row_limit limit = { printout->sort, printout->top > 0 ? printout->top : SIZE_MAX,
				   SIZE_MAX, printer->largest_only };

	if (printer->largest_only && printout->top == 0) {
		limit.sort.measure.self |= printout->query->nested;
		limit.rows_in_all = LARGEST_CHANGES;
	}
	return limit;
}

static void mark_kept(const struct table *table, struct row_limit limit, const uint32_t *ranking,
		      size_t length, uint8_t *states)
{
	size_t taken = 0, kept = 0;

	for (size_t i = 0; i < length && taken < limit.rows && kept < limit.rows_in_all; i++) {
		if (states[ranking[i]] == STATE_ABSENT ||
		    (limit.changed_only &&
		     table_change(table, ranking[i], limit.sort.measure).amount == 0))
			continue;
		taken++;
		for (uint32_t row = ranking[i]; row != ROW_NONE && states[row] != STATE_KEPT;
		     row = table_key(table, row).parent) {
			states[row] = STATE_KEPT;
			kept++;
		}
	}
}

static void keep_costliest(struct printer *printer)
{
	const struct row_limit limit = limit_of(printer);
	uint8_t *states = xcalloc(table_count(printer->table), sizeof(*states));
	size_t count = 0;

	for (size_t i = 0; i < printer->count; i++)
		states[printer->rows[i]] = STATE_CANDIDATE;
	if (printer->printout->query->nested && limit.sort.key != SORT_NAME) {
		uint32_t *ranking = table_ranking(printer->table, &limit.sort);

		mark_kept(printer->table, limit, ranking, table_count(printer->table), states);
		free(ranking);
	} else {
		mark_kept(printer->table, limit, printer->rows, printer->count, states);
	}
	for (size_t i = 0; i < printer->count; i++)
		if (states[printer->rows[i]] == STATE_KEPT)
			printer->rows[count++] = printer->rows[i];
	printer->count = count;
	free(states);
}

/* The headers around a blamed one changed as much as it did, and must not come before it. */
static void lead_with_cause(struct printer *printer)
{
	const struct explanation *explanation = printer->printout->explanation;

	for (size_t i = 0; explanation != NULL && i < explanation->cause_count; i++) {
		for (size_t at = 0; at < printer->count; at++) {
			const uint32_t row = printer->rows[at];

			if (table_key(printer->table, row).label != explanation->causes[i].label)
				continue;
			memmove(printer->rows + 1, printer->rows, at * sizeof(row));
			printer->rows[0] = row;
			return;
		}
	}
}

struct printer printer_open(const struct printout *printout, FILE *file, bool largest_only)
{
	struct printer printer = { .printout = printout,
				   .table = printout->table,
				   .file = file,
				   .largest_only = largest_only };

	if (printout->order == NULL) {
		printer.count = table_count(printout->table);
		printer.rows = table_order(printout->table, &printout->sort, NULL);
	} else {
		printer.count = printout->order_count;
		printer.rows = xcalloc(printer.count, sizeof(*printer.rows));
		memcpy(printer.rows, printout->order, printer.count * sizeof(*printer.rows));
	}
	if (largest_only && printout->query->by == LABEL_HEADER && !printout->query->nested &&
	    printout->sort.key == SORT_AMOUNT && !printout->sort.reverse)
		lead_with_cause(&printer);
	if (largest_only || (printout->top > 0 && printout->top < printer.count))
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

const char *printer_kind(label_id label)
{
	return label_is_subject(label) ? grouping_of(label_kind(label))->name : NULL;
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
