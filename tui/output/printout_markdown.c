/* A table in Markdown. */
#include <stdlib.h>
#include <string.h>

#include "common/query/grouping.h"
#include "common/trace/meta.h"
#include "tui/output/markdown.h"
#include "tui/output/notes.h"
#include "tui/output/row_name.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define HEADLINE_WIDTH 200
#define BRIEF_NAME_WIDTH 80
#define REPORT_FIGURES_WIDTH 60
#define MOST_COMPILERS 3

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

static void write_name(const struct row_names *names, uint32_t row, bool brief)
{
	const struct printer *printer = names->printer;
	const char *qualifier = row_name_qualifier(names, row);
	const char *display = label_shown(table_key(printer->table, row).label);
	char *raw = qualifier != NULL ? xasprintf("%s [%s]", display, qualifier) : xstrdup(display);
	char *whole = printable_in_file(raw), *remark = row_name_remark(names, row);
	char *name = shorten_symbol(whole, brief ? BRIEF_NAME_WIDTH : SHORTEN_NO_LIMIT);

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

static void write_table(const struct printer *printer, const struct columns *columns, bool brief)
{
	struct row_names names = row_names_of(printer);

	fputc('\n', printer->file);
	write_headings(printer, columns);
	for (size_t i = 0; printer_has_row(printer, i); i++) {
		write_name(&names, printer->rows[i], brief);
		write_cells(printer, columns, printer->rows[i]);
	}
	row_names_free(&names);
}

static void write_fact(FILE *file, const char *name, const char *raw)
{
	char *text = printable_in_file(raw);

	fprintf(file, "- %s: ", name);
	markdown_code(file, text, strlen(text), false);
	fputc('\n', file);
	free(text);
}

static void write_origin(FILE *file, const struct trace *trace, const struct scope *scope)
{
	struct meta_summary summary = { 0 };
	const struct unit *longest = NULL;

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		if (!scope_keeps_unit(scope, unit))
			continue;
		meta_summary_add(&summary, &unit->meta);
		if (unit_meta(unit, PT_META_COMMAND) != NULL &&
		    (longest == NULL || unit->whole.elapsed > longest->whole.elapsed))
			longest = unit;
	}

	const struct string_table *compilers = meta_summary_values(&summary, PT_META_COMPILER);

	for (uint32_t i = 0; i < compilers->count && i < MOST_COMPILERS; i++)
		write_fact(file, "compiler", string_table_text(compilers, i).text);
	if (longest != NULL)
		write_fact(file,
			   meta_summary_values(&summary, PT_META_COMMAND)->count > 1
				   ? "command of the longest compile"
				   : "command",
			   unit_meta(longest, PT_META_COMMAND));
	meta_summary_free(&summary);
}

static void write_excerpt(const struct printout *printout, FILE *file)
{
	struct printer printer = printer_open(printout, file, false);
	const struct columns columns = columns_choose_brief(printout->table, printout->query->by,
							    &printout->sort, REPORT_FIGURES_WIDTH);

	if (printer.count > 0)
		write_table(&printer, &columns, true);
	printer_close(&printer);
}

void printout_markdown(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	const struct columns columns = columns_choose_brief(printer->table, printout->query->by,
							    &printout->sort, SIZE_MAX);
	const bool is_report = printout->sequel != NULL;
	char *headline = notes_headline(printout, HEADLINE_WIDTH);

	if (headline != NULL) {
		fputs("**", printer->file);
		markdown_prose(printer->file, headline, false);
		fputs("**\n\n", printer->file);
	}
	free(headline);
	if (is_report)
		write_origin(printer->file, printout->traces[SIDE_A], &printout->query->scope);
	markdown_list(printer->file, notes_opening(printer));
	if (is_report) {
		write_excerpt(printout, printer->file);
		if (grouping_applies(printout->sequel->query->by, printout->traces[SIDE_A]))
			write_excerpt(printout->sequel, printer->file);
	} else {
		write_table(printer, &columns, printer->largest_only);
		fputs("| **Total**", printer->file);
		write_cells(printer, &columns, TABLE_TOTAL);
	}

	const struct strings closing = notes_closing(printer, is_report ? NULL : &columns, true);

	if (closing.count > 0)
		fputc('\n', printer->file);
	markdown_list(printer->file, closing);
}
