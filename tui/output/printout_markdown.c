/* A table in Markdown. */
#include <stdlib.h>
#include <string.h>

#include "tui/output/markdown.h"
#include "tui/output/notes.h"
#include "tui/output/row_name.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define HEADLINE_WIDTH 200
#define COMPARED_NAME_WIDTH 80

static void write_headings(const struct printer *printer, const struct columns *columns)
{
	char *heading = row_name_heading(printer);

	fprintf(printer->file, "| %s |", heading);
	for (size_t i = 0; i < columns->count; i++) {
		fputc(' ', printer->file);
		markdown_prose(printer->file, columns->items[i].heading, true);
		fputs(" |", printer->file);
	}
	fputs("\n|:--|", printer->file);
	for (size_t i = 0; i < columns->count; i++)
		fputs("--:|", printer->file);
	fputc('\n', printer->file);
	free(heading);
}

static void write_cells(const struct printer *printer, const struct columns *columns, uint32_t row)
{
	for (size_t i = 0; i < columns->count; i++)
		fprintf(printer->file, " | %s",
			column_cell(&columns->items[i], printer->table, row).text);
	fputs(" |\n", printer->file);
}

static void write_place(const struct printer *printer, uint32_t row)
{
	char *raw = describe_place(printer->printout->locations, printer->table, row);

	if (raw == NULL)
		return;

	char *place = printable_in_file(raw);

	fputs(" at ", printer->file);
	markdown_code(printer->file, place, strlen(place), true);
	free(place);
	free(raw);
}

static void write_name(const struct row_names *names, uint32_t row)
{
	const struct printer *printer = names->printer;
	const char *qualifier = row_name_qualifier(names, row);
	const char *display = label_shown(table_key(printer->table, row).label);
	char *raw = qualifier != NULL ? xasprintf("%s [%s]", display, qualifier) : xstrdup(display);
	char *whole = printable_in_file(raw), *remark = row_name_remark(names, row);
	char *name = shorten_symbol(whole,
				    printer->largest_only ? COMPARED_NAME_WIDTH : SHORTEN_NO_LIMIT);

	fputs("| ", printer->file);
	for (unsigned level = row_name_indent(printer, row); level > 0; level--)
		fputs("&emsp;", printer->file);
	markdown_code(printer->file, name, strlen(name), true);
	fputs(remark, printer->file);
	write_place(printer, row);
	free(name);
	free(remark);
	free(whole);
	free(raw);
}

void printout_markdown(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	const struct columns columns = columns_choose_brief(printer->table, printout->query->by,
							    &printout->sort, SIZE_MAX);
	struct row_names names = row_names_of(printer);

	if (printout->explanation != NULL) {
		char *headline = headline_sentence(printout->explanation, HEADLINE_WIDTH);

		fputs("**", printer->file);
		markdown_prose(printer->file, headline, false);
		fputs("**\n\n", printer->file);
		free(headline);
	}
	markdown_list(printer->file, notes_opening(printer));
	fputc('\n', printer->file);
	write_headings(printer, &columns);
	for (size_t i = 0; printer_has_row(printer, i); i++) {
		write_name(&names, printer->rows[i]);
		write_cells(printer, &columns, printer->rows[i]);
	}
	fputs("| **Total**", printer->file);
	write_cells(printer, &columns, TABLE_TOTAL);

	const struct strings closing = notes_closing(printer, true);

	if (closing.count > 0)
		fputc('\n', printer->file);
	markdown_list(printer->file, closing);
	row_names_free(&names);
}
