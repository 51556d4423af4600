/* Aligned columns for a terminal or a log, with the name last so that it may be long. */
#include <stdlib.h>
#include <string.h>

#include "tui/output/notes.h"
#include "tui/output/row_name.h"
#include "tui/text/column.h"
#include "tui/text/headline.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define NAME_ROOM 32	   /* columns that figures leave to names */
#define LEAST_NAME_ROOM 12 /* a line wraps rather than cut a name shorter */
#define HEADLINE_WIDTH 160
#define GAP 2

static void write_lines(FILE *file, struct strings lines)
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

/* Each only as wide as its cells. */
static struct columns fitted_columns(const struct page *page)
{
	const struct sheet *sheet = page->sheet;
	const size_t room = sheet->width == 0		   ? SIZE_MAX
			    : sheet->width > 2 * NAME_ROOM ? sheet->width - NAME_ROOM
							   : sheet->width / 2;
	struct columns columns =
		columns_choose_brief(page->table, sheet->query->by, &sheet->sort, room);

	for (size_t i = 0; i < columns.count; i++) {
		struct column *column = &columns.items[i];

		column->width = (unsigned)printable_width(column->heading);
		widen(column, strlen(column_cell(column, page->table, TABLE_TOTAL).text));
		for (size_t k = 0; k < page->count; k++)
			widen(column, strlen(column_cell(column, page->table, page->rows[k]).text));
	}
	return columns;
}

static void write_headings(const struct page *page, const struct columns *columns)
{
	char *heading = caption_heading(page);

	for (size_t i = 0; i < columns->count; i++) {
		const struct column *column = &columns->items[i];

		fprintf(page->file, "%*s%s%*s",
			(int)(column->width - printable_width(column->heading)), "",
			column->heading, GAP, "");
	}
	fprintf(page->file, "%s\n", heading);
	free(heading);
}

/* Returns their width. */
static size_t write_cells(const struct page *page, const struct columns *columns, uint32_t row)
{
	size_t width = 0;

	for (size_t i = 0; i < columns->count; i++) {
		const struct column *column = &columns->items[i];

		fprintf(page->file, "%*s%*s", (int)column->width,
			column_cell(column, page->table, row).text, GAP, "");
		width += column->width + GAP;
	}
	return width;
}

static size_t room_for_name(size_t width, size_t used)
{
	if (width == 0)
		return NAME_WHOLE;
	return width > used + LEAST_NAME_ROOM ? width - used : LEAST_NAME_ROOM;
}

static void write_name(const struct captions *captions, uint32_t row, size_t used)
{
	const struct page *page = captions->page;
	const unsigned indent = GAP * caption_indent(page, row);
	const char *qualifier = caption_qualifier(captions, row);
	char *remark = caption_remark(captions, row);
	const size_t room = room_for_name(page->sheet->width, used + indent + strlen(remark));
	char *name = name_fit(table_key(page->table, row).label, room);
	const size_t spare = room - printable_width(name);

	fprintf(page->file, "%*s%s", (int)indent, "", name);
	if (qualifier != NULL && spare >= LEAST_NAME_ROOM) {
		char *whole = printable(qualifier);
		char *fitted = printable_fit(whole, spare - strlen(" []"), CUT_MIDDLE);

		fprintf(page->file, " [%s]", fitted);
		free(fitted);
		free(whole);
	}
	fprintf(page->file, "%s\n", remark);
	free(name);
	free(remark);
}

void write_text(const struct page *page)
{
	const struct sheet *sheet = page->sheet;
	const struct columns columns = fitted_columns(page);
	struct captions captions = captions_of(page);

	if (sheet->explanation != NULL) {
		char *headline = headline_sentence(sheet->explanation, HEADLINE_WIDTH);

		fprintf(page->file, "%s\n", headline);
		free(headline);
	}
	write_lines(page->file, prose_opening(page));
	fputc('\n', page->file);
	write_headings(page, &columns);
	for (size_t i = 0; page_has_row(page, i); i++)
		write_name(&captions, page->rows[i], write_cells(page, &columns, page->rows[i]));
	write_cells(page, &columns, TABLE_TOTAL);
	fputs("[total]\n", page->file);

	/* Whoever reads standard output has the warnings on standard error. */
	const struct strings closing = prose_closing(page, page->file != stdout);

	if (closing.count > 0)
		fputc('\n', page->file);
	write_lines(page->file, closing);
	captions_free(&captions);
}
