#include "tui/advice/advice_printout.h"

#include <stdlib.h>
#include <string.h>

#include "tui/advice/advice_page.h"
#include "tui/advice/advice_phrases.h"
#include "tui/output/markdown.h"
#include "tui/output/printer.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"

#define ROW_FORMAT "%3s  %10s  %5s  %s\n"
#define FIGURES_WIDTH 24
#define LEAST_SENTENCE_WIDTH 30
#define MOST_UNITS 10 /* in each list, if several items have their evidence */

struct writing {
	const struct advice_printout *printout;
	FILE *file;
	bool markdown;
	size_t *shown; /* indexes of items */
	size_t count, repeat_count;
	size_t header_count; /* written so far; only the first says how to use one */
};

/* Frees `raw`. */
static void write_paragraph(const struct writing *writing, const char *markup, char *raw)
{
	char *safe = printable(raw);

	fputs(writing->markdown ? markup : "", writing->file);
	if (writing->markdown)
		markdown_prose(writing->file, raw, false);
	else
		fputs(safe, writing->file);
	fputc('\n', writing->file);
	free(safe);
	free(raw);
}

static void write_row(const struct writing *writing, size_t index)
{
	const struct advice_item *item = &writing->printout->advice->items[index];
	const struct number rank = number_count((int64_t)index + 1),
			    amount = advice_phrases_amount(item),
			    units = number_count(item->unit_count);
	const size_t width = writing->printout->width;
	const size_t room = width == 0					   ? SIZE_MAX
			    : width > FIGURES_WIDTH + LEAST_SENTENCE_WIDTH ? width - FIGURES_WIDTH
									   : LEAST_SENTENCE_WIDTH;
	char *sentence =
		writing->markdown ? advice_phrases_sentence(item) : advice_phrases_fit(item, room);

	if (writing->markdown) {
		fprintf(writing->file, "| %s | %s | %s | ", rank.text, amount.text, units.text);
		markdown_prose(writing->file, sentence, true);
		fputs(" |\n", writing->file);
	} else {
		fprintf(writing->file, ROW_FORMAT, rank.text, amount.text, units.text, sentence);
	}
	free(sentence);
}

static void write_table(const struct writing *writing)
{
	fputc('\n', writing->file);
	if (writing->markdown)
		fputs("| Item | Saves | Units | Advice |\n|--:|--:|--:|:--|\n", writing->file);
	else
		fprintf(writing->file, ROW_FORMAT, "#", "Saves", "Units", "Advice");
	for (size_t i = 0; i < writing->count; i++)
		write_row(writing, writing->shown[i]);
}

static bool is_listed(enum page_role role)
{
	return role == PAGE_FIGURE || role == PAGE_DETAIL;
}

static void write_text_line(FILE *file, const struct page_line *line, enum page_role last)
{
	char *safe = printable(line->text);

	if (line->role == PAGE_HEADING || (line->role == PAGE_PROSE && is_listed(last)))
		fputc('\n', file);
	if (is_listed(line->role))
		fprintf(file, "  %-8s  %s\n", line->label, safe);
	else
		fprintf(file, "%s%s\n", line->role == PAGE_CODE ? "      " : "  ", safe);
	free(safe);
}

/* Code is indented and not fenced, so that nothing in it can end the block. */
static void write_markdown_line(FILE *file, const struct page_line *line, enum page_role last)
{
	char *safe = printable_in_file(line->text);

	if (line->role != last && !(is_listed(line->role) && is_listed(last)))
		fputc('\n', file);
	if (line->role == PAGE_CODE) {
		fprintf(file, "    %s", safe);
	} else if (line->role == PAGE_DETAIL) {
		fputs("  - ", file);
		markdown_code(file, safe, strlen(safe), false);
	} else {
		if (line->role == PAGE_FIGURE)
			fprintf(file, "- **%s** ", line->label + strspn(line->label, " "));
		fputs(line->role == PAGE_HEADING ? "#### " : "", file);
		markdown_prose(file, line->text, false);
	}
	fputc('\n', file);
	free(safe);
}

/* Without evidence, only a header to precompile has a page. */
static void write_page(struct writing *writing, size_t index)
{
	const struct advice_printout *printout = writing->printout;
	const struct advice_item *item = &printout->advice->items[index];
	struct advice_page page = { 0 };

	if (printout->evidence == NULL && item->kind != ADVICE_PRECOMPILE)
		return;

	char *sentence = advice_phrases_sentence(item);

	fputc('\n', writing->file);
	write_paragraph(writing, "### ", xasprintf("Item %zu: %s", index + 1, sentence));
	if (printout->evidence != NULL)
		advice_page_add_figures(&page, printout->advice, item);
	if (item->kind == ADVICE_PRECOMPILE && writing->header_count++ > 0)
		advice_page_add_header(&page, item);
	else
		advice_page_add_steps(&page, item);
	if (printout->evidence != NULL)
		advice_page_add_evidence(&page, item, &printout->evidence[index - printout->first],
					 writing->count > 1 ? MOST_UNITS : SIZE_MAX);
	for (size_t i = 0; i < page.count; i++)
		(writing->markdown ? write_markdown_line : write_text_line)(
			writing->file, &page.lines[i],
			i > 0 ? page.lines[i - 1].role : PAGE_HEADING);
	advice_page_free(&page);
	free(sentence);
}

static struct strings closing_lines(const struct writing *writing)
{
	const struct advice_printout *printout = writing->printout;
	const struct strings *warnings = trace_warnings(printout->trace);
	const size_t left_out = printout->advice->count - writing->count;
	struct strings lines = { 0 };
	bool has_bound = false;

	for (size_t i = 0; i < writing->count; i++)
		has_bound |= printout->advice->items[writing->shown[i]].is_upper_bound;
	if (has_bound)
		strings_add(&lines, ADVICE_BOUND_MARK "marks an upper bound.");
	if (left_out > 0 && printout->first == 0)
		strings_add(&lines, "%s item%s left out%s; --top lists more.",
			    number_count((int64_t)left_out).text, describe_plural(left_out),
			    writing->repeat_count > 0 ? ", such as the same line in other sources"
						      : "");
	if (writing->count > 0 && printout->evidence == NULL)
		strings_add(&lines, "--item N prints the units and the figures behind an item.");
	advice_phrases_add_gaps(&lines, printout->advice, printout->trace);
	/* With text on standard output, they go to standard error. */
	for (size_t i = 0; (writing->markdown || writing->file != stdout) && i < warnings->count;
	     i++)
		strings_add(&lines, "warning: %s", warnings->items[i]);
	return lines;
}

static void write_closing(const struct writing *writing)
{
	struct strings lines = closing_lines(writing);

	if (lines.count > 0)
		fputc('\n', writing->file);
	if (writing->markdown)
		markdown_list(writing->file, lines);
	else
		printout_text_lines(writing->file, lines);
}

bool advice_printout_has_format(enum printout_format format)
{
	return format == PRINTOUT_TEXT || format == PRINTOUT_JSON || format == PRINTOUT_MARKDOWN;
}

void advice_printout_write(const struct advice_printout *printout, enum printout_format format,
			   FILE *file)
{
	const struct advice *advice = printout->advice;
	struct writing writing = { printout, file, .markdown = format == PRINTOUT_MARKDOWN };

	if (format == PRINTOUT_JSON) {
		advice_json_write(printout, file);
		return;
	}
	writing.shown = xcalloc(advice->count + 1, sizeof(*writing.shown));
	for (size_t i = printout->first; i < advice->count && writing.count < printout->count;
	     i++) {
		if (printout->skips_repeats && advice->items[i].is_repeat)
			writing.repeat_count++;
		else
			writing.shown[writing.count++] = i;
	}
	write_paragraph(&writing, "", advice_phrases_opening(advice));
	if (writing.count > 0)
		write_table(&writing);
	for (size_t i = 0; i < writing.count; i++)
		write_page(&writing, writing.shown[i]);
	write_closing(&writing);
	free(writing.shown);
}
