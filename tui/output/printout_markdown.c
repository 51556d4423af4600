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

/* Our own words with names among them. */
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

/* Only a path can begin a line with "- " or "1. ", and so a list within the list. */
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

static void write_headings(const struct page *page, const struct columns *columns)
{
	char *heading = caption_heading(page);

	fprintf(page->file, "| %s |", heading);
	for (size_t i = 0; i < columns->count; i++) {
		fputc(' ', page->file);
		write_prose(page->file, columns->items[i].heading, true);
		fputs(" |", page->file);
	}
	fputs("\n|:--|", page->file);
	for (size_t i = 0; i < columns->count; i++)
		fputs("--:|", page->file);
	fputc('\n', page->file);
	free(heading);
}

static void write_cells(const struct page *page, const struct columns *columns, uint32_t row)
{
	for (size_t i = 0; i < columns->count; i++)
		fprintf(page->file, " | %s",
			column_cell(&columns->items[i], page->table, row).text);
	fputs(" |\n", page->file);
}

static void write_name(const struct captions *captions, uint32_t row)
{
	const struct page *page = captions->page;
	const char *qualifier = caption_qualifier(captions, row);
	const char *display = label_display(table_key(page->table, row).label);
	char *raw = qualifier != NULL ? xasprintf("%s [%s]", display, qualifier) : xstrdup(display);
	char *whole = printable_in_file(raw), *remark = caption_remark(captions, row);
	char *name = name_shorten(whole, page->digest ? COMPARED_NAME_WIDTH : NAME_WHOLE);

	fputs("| ", page->file);
	for (unsigned level = caption_indent(page, row); level > 0; level--)
		fputs("&emsp;", page->file);
	write_code(page->file, name, strlen(name), true);
	fputs(remark, page->file);
	free(name);
	free(remark);
	free(whole);
	free(raw);
}

void write_markdown(const struct page *page)
{
	const struct sheet *sheet = page->sheet;
	const struct columns columns =
		columns_choose_brief(page->table, sheet->query->by, &sheet->sort, SIZE_MAX);
	struct captions captions = captions_of(page);

	if (sheet->explanation != NULL) {
		char *headline = headline_sentence(sheet->explanation, HEADLINE_WIDTH);

		fputs("**", page->file);
		write_prose(page->file, headline, false);
		fputs("**\n\n", page->file);
		free(headline);
	}
	write_list(page->file, prose_opening(page));
	fputc('\n', page->file);
	write_headings(page, &columns);
	for (size_t i = 0; page_has_row(page, i); i++) {
		write_name(&captions, page->rows[i]);
		write_cells(page, &columns, page->rows[i]);
	}
	fputs("| **Total**", page->file);
	write_cells(page, &columns, TABLE_TOTAL);

	const struct strings closing = prose_closing(page, true);

	if (closing.count > 0)
		fputc('\n', page->file);
	write_list(page->file, closing);
	captions_free(&captions);
}
