/* Aligned columns for a terminal or a log, with the name last so that it may be long. */
#include <stdlib.h>
#include <string.h>

#include "tui/output/notes.h"
#include "tui/output/row_name.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define NAME_ROOM 32	   /* columns that figures leave to names */
#define LEAST_NAME_ROOM 12 /* a line wraps rather than cut a name shorter */
#define HEADLINE_WIDTH 160
#define GAP 2
#define EXPONENT_HEADING "Exp"

void printout_text_lines(FILE *file, struct strings lines)
{
	for (size_t i = 0; i < lines.count; i++) {
		char *line = printable(lines.items[i]);

		fprintf(file, "%s\n", line);
		free(line);
	}
	strings_free(&lines);
}

static void widen(struct column *column, size_t width)
{
	if (width > column->width)
		column->width = (unsigned)width;
}

/* The columns, each only as wide as its widest cell. */
static struct columns fitted_columns(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	const size_t room = printout->width == 0	      ? SIZE_MAX
			    : printout->width > 2 * NAME_ROOM ? printout->width - NAME_ROOM
							      : printout->width / 2;
	struct columns columns =
		columns_choose_brief(printer->table, printout->query->by, &printout->sort, room);

	for (size_t i = 0; i < columns.count; i++) {
		struct column *column = &columns.items[i];

		column->width = (unsigned)printable_width(column->heading);
		widen(column, strlen(column_cell(column, printer->table, TABLE_TOTAL).text));
		for (size_t k = 0; k < printer->count; k++)
			widen(column,
			      strlen(column_cell(column, printer->table, printer->rows[k]).text));
	}
	return columns;
}

static void write_headings(const struct printer *printer, const struct columns *columns)
{
	char *heading = row_name_heading(printer);

	for (size_t i = 0; i < columns->count; i++) {
		const struct column *column = &columns->items[i];

		fprintf(printer->file, "%*s%s%*s",
			(int)(column->width - printable_width(column->heading)), "",
			column->heading, GAP, "");
	}
	if (printer->printout->exponents != NULL)
		fprintf(printer->file, EXPONENT_HEADING "%*s", GAP, "");
	fprintf(printer->file, "%s\n", heading);
	free(heading);
}

/* Returns their width. */
static size_t write_cells(const struct printer *printer, const struct columns *columns,
			  uint32_t row)
{
	const double *exponents = printer->printout->exponents;
	size_t width = 0;

	for (size_t i = 0; i < columns->count; i++) {
		const struct column *column = &columns->items[i];

		fprintf(printer->file, "%*s%*s", (int)column->width,
			column_cell(column, printer->table, row).text, GAP, "");
		width += column->width + GAP;
	}
	if (exponents != NULL) {
		fprintf(printer->file, "%*s%*s", (int)strlen(EXPONENT_HEADING),
			row != TABLE_TOTAL ? number_exponent(exponents[row]).text : "", GAP, "");
		width += strlen(EXPONENT_HEADING) + GAP;
	}
	return width;
}

static size_t room_for_name(size_t width, size_t used)
{
	if (width == 0)
		return SHORTEN_NO_LIMIT;
	return width > used + LEAST_NAME_ROOM ? width - used : LEAST_NAME_ROOM;
}

static void write_name(const struct row_names *names, uint32_t row, size_t used)
{
	const struct printer *printer = names->printer;
	const unsigned indent = GAP * row_name_indent(printer, row);
	const char *qualifier = row_name_qualifier(names, row);
	char *remark = row_name_remark(names, row);
	const size_t room = room_for_name(printer->printout->width, used + indent + strlen(remark));
	const label_id label = table_key(printer->table, row).label;
	char *raw_place = describe_place(printer->printout->locations, printer->table, row);
	char *place = shorten_place(raw_place, label, room);
	const size_t name_room = place == NULL || room == SHORTEN_NO_LIMIT
					 ? room
					 : room - printable_width(place) - GAP;
	char *name = shorten_label(label, name_room);
	const size_t spare = name_room - printable_width(name);

	fprintf(printer->file, "%*s%s", (int)indent, "", name);
	if (qualifier != NULL && spare >= LEAST_NAME_ROOM) {
		char *whole = printable(qualifier);
		char *fitted = printable_fit(whole, spare - strlen(" []"), CUT_MIDDLE);

		fprintf(printer->file, " [%s]", fitted);
		free(fitted);
		free(whole);
	}
	fprintf(printer->file, "%s%*s%s\n", remark, place != NULL ? GAP : 0, "",
		place != NULL ? place : "");
	free(place);
	free(raw_place);
	free(name);
	free(remark);
}

void printout_text(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	const struct columns columns = fitted_columns(printer);
	struct row_names names = row_names_of(printer);
	char *headline = notes_headline(printout, HEADLINE_WIDTH);

	if (headline != NULL)
		fprintf(printer->file, "%s\n", headline);
	free(headline);
	printout_text_lines(printer->file, notes_opening(printer));
	fputc('\n', printer->file);
	write_headings(printer, &columns);
	for (size_t i = 0; printer_has_row(printer, i); i++)
		write_name(&names, printer->rows[i],
			   write_cells(printer, &columns, printer->rows[i]));
	write_cells(printer, &columns, TABLE_TOTAL);
	fputs("[total]\n", printer->file);

	/* A saved file includes the warnings. With standard output they go to standard error. */
	const struct strings closing = notes_closing(printer, &columns, printer->file != stdout);

	if (closing.count > 0)
		fputc('\n', printer->file);
	printout_text_lines(printer->file, closing);
	row_names_free(&names);
}
