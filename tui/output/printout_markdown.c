/*
 * A table in GitHub's Markdown. Whatever comes from a file stands in a code span: backslashes
 * would not stop "@name", "#1" and addresses from becoming links.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tui/output/notes.h"
#include "tui/output/row_name.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define HEADLINE_WIDTH 200
#define COMPARED_NAME_WIDTH 80

static void write_fence(FILE *file, const char *text, size_t length)
{
	size_t longest = 0, run = 0;

	for (size_t i = 0; i < length; i++) {
		run = text[i] == '`' ? run + 1 : 0;
		longest = run > longest ? run : longest;
	}
	for (size_t i = 0; i <= longest; i++)
		fputc('`', file);
}

static void write_code(FILE *file, const char *text, size_t length, bool in_table)
{
	if (length == 0)
		return;

	const char *padding = text[0] == '`' || text[length - 1] == '`' ? " " : "";

	write_fence(file, text, length);
	fputs(padding, file);
	for (size_t i = 0; i < length; i++)
		if (text[i] != '|' || !in_table)
			fputc(text[i], file);
		else /* Readers disagree on whether a bar after two backslashes ends the cell. */
			fputs(i > 0 && text[i - 1] == '\\' ? "\\x7c" : "\\|", file);
	fputs(padding, file);
	write_fence(file, text, length);
}

static bool is_plain_word(const char *word, size_t length)
{
	if (memmem(word, length, "www.", strlen("www.")) != NULL)
		return false;
	for (size_t i = 0; i < length; i++) {
		const bool last = i + 1 == length;
		const bool inside = i > 0 && !last && isalnum((unsigned char)word[i - 1]) &&
				    isalnum((unsigned char)word[i + 1]);

		if (!isalnum((unsigned char)word[i]) && strchr("%()+,-./;='", word[i]) == NULL &&
		    !(word[i] == ':' && last) && !(word[i] == '_' && inside))
			return false;
	}
	return true;
}

/* The length of the words at the start of `text` that could be taken for markup. */
static size_t unplain_length(const char *text)
{
	size_t length = 0;

	for (size_t at = 0; text[at] != '\0'; at += strspn(text + at, " ")) {
		const size_t word = strcspn(text + at, " ");

		if (is_plain_word(text + at, word))
			break;
		length = at += word;
	}
	return length;
}

/* Writes a sentence, with any words that could be taken for markup in code spans. */
static void write_prose(FILE *file, const char *raw, bool in_table)
{
	char *safe = printable_in_file(raw);

	for (const char *text = safe; *text != '\0';) {
		size_t length = unplain_length(text);

		if (length > 0) {
			write_code(file, text, length, in_table);
		} else {
			length = *text == ' ' ? 1 : strcspn(text, " ");
			fwrite(text, 1, length, file);
		}
		text += length;
	}
	free(safe);
}

/* A path that begins with "- " or "1. " would start a nested list, so a space goes before it. */
static void write_list(FILE *file, struct strings lines)
{
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];
		const char *mark = line + strspn(line, "0123456789");
		const bool like_a_list = *mark != '\0' && strchr(" +-.)", *mark) != NULL &&
					 strchr(" -", mark[1]) != NULL;

		fputs(like_a_list ? "- &nbsp;" : "- ", file);
		write_prose(file, line, false);
		fputc('\n', file);
	}
	strings_free(&lines);
}

static void write_headings(const struct printer *printer, const struct columns *columns)
{
	char *heading = row_name_heading(printer);

	fprintf(printer->file, "| %s |", heading);
	for (size_t i = 0; i < columns->count; i++) {
		fputc(' ', printer->file);
		write_prose(printer->file, columns->items[i].heading, true);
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
	write_code(printer->file, place, strlen(place), true);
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
	write_code(printer->file, name, strlen(name), true);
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
		write_prose(printer->file, headline, false);
		fputs("**\n\n", printer->file);
		free(headline);
	}
	write_list(printer->file, notes_opening(printer));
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
	write_list(printer->file, closing);
	row_names_free(&names);
}
