#include "tui/history/history_printout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "tui/history/history_phrases.h"
#include "tui/history/sparkline.h"
#include "tui/output/markdown.h"
#include "tui/output/printer.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define USUAL_ROWS 20
#define HEADLINE_WIDTH 200
#define WIDEST_SPARKLINE 60
#define WIDEST_PLACE 16
#define MARKDOWN_NAME_WIDTH 80
#define LEAST_NAME_ROOM 12
#define FIGURES_WIDTH 28

static struct strings headlines(const struct history_printout *printout)
{
	const struct series *series = printout->series;
	const struct levels *levels = &series->total.levels;
	struct strings lines = { 0 };
	char *odd_end = history_odd_end(series, &series->total);

	for (size_t i = 0; i < levels->count; i++)
		strings_take(&lines, history_headline(series, &levels->changes[i],
						      &printout->origins[i], HEADLINE_WIDTH));
	if (levels->count == 0)
		strings_take(&lines, history_no_change(series, &series->total));
	if (odd_end != NULL)
		strings_take(&lines, odd_end);
	return lines;
}

/* "traces: 30 points, 3fa1c2e to 9b04d11, CPU time of unit a.c" */
static char *subject(const struct series *series)
{
	const struct history *history = series->history;
	char *count = history_count(history), *figure = history_figure(series);
	char *scope = describe_scope(&series->query.scope);
	char *text = xasprintf("%s: %s, %s to %s, %s%s%s", history->name, count,
			       history->points[0].label, history->points[history->count - 1].label,
			       figure, *scope != '\0' ? " of " : "", scope);

	free(scope);
	free(figure);
	free(count);
	return text;
}

static struct strings closing(const struct history_printout *printout, bool with_warnings)
{
	const struct series *series = printout->series;
	const size_t left_out = series->count - printout->row_count;
	struct strings lines = with_warnings ? history_warnings(series) : (struct strings){ 0 };

	if (left_out > 0)
		strings_add(&lines, "%s more row%s left out; --top shows more",
			    number_count((int64_t)left_out).text, describe_plural(left_out));
	if (series->drops_rows)
		strings_add(&lines, "rows that are never among the %d largest are not followed",
			    SERIES_LARGEST_ROWS);
	return lines;
}

/* The rows to write, and then the total. */
static const struct series_row *row_at(const struct history_printout *printout, size_t index)
{
	return index < printout->row_count ? &printout->series->rows[printout->rows[index]]
					   : &printout->series->total;
}

static void write_padded(FILE *file, char *text, size_t width)
{
	fprintf(file, "%s%*s  ", text, (int)(width - printable_width(text)), "");
	free(text);
}

static char *fitted_place(const struct series *series, const struct series_row *row)
{
	char *raw = history_where(series, row), *whole = printable(raw);
	char *place = printable_fit(whole, WIDEST_PLACE, CUT_START);

	free(whole);
	free(raw);
	return place;
}

static void write_text_rows(const struct history_printout *printout, FILE *file)
{
	const struct series *series = printout->series;
	const size_t points = series->history->count, width = printout->width;
	const size_t bars =
		MAX(MIN(points, width > 0 ? width / 4 : WIDEST_SPARKLINE), strlen("History"));
	const char *kind = describe_kind(series->query.by);
	size_t places = strlen("At");

	for (size_t i = 0; i <= printout->row_count; i++) {
		char *place = fitted_place(series, row_at(printout, i));

		places = MAX(places, printable_width(place));
		free(place);
	}
	fprintf(file, "%8s  %8s  %6s  %-*s  %-*s  %c%s\n", "First", "Last", "Change", (int)places,
		"At", (int)bars, "History", toupper(kind[0]), kind + 1);
	for (size_t i = 0; i <= printout->row_count; i++) {
		const struct series_row *row = row_at(printout, i);
		const size_t used = FIGURES_WIDTH + places + bars + 4 + 2 * (size_t)row->depth;
		const size_t room =
			width == 0 ? SHORTEN_NO_LIMIT : MAX(width, used + LEAST_NAME_ROOM) - used;
		char *name = history_row_name(row, room);

		fprintf(file, "%8s  %8s  %6s  ", history_amount(series, row->levels.first).text,
			history_amount(series, row->levels.last).text,
			history_net_change(row).text);
		write_padded(file, fitted_place(series, row), places);
		write_padded(file, sparkline_of(row, points, bars, printable_utf8()), bars);
		fprintf(file, "%*s%s\n", 2 * (int)row->depth, "", name);
		free(name);
	}
}

static void write_text(const struct history_printout *printout, FILE *file)
{
	struct strings opening = headlines(printout);
	/* With standard output the warnings go to standard error. */
	const struct strings notes = closing(printout, file != stdout);

	strings_take(&opening, subject(printout->series));
	printout_text_lines(file, opening);
	fputc('\n', file);
	write_text_rows(printout, file);
	if (notes.count > 0)
		fputc('\n', file);
	printout_text_lines(file, notes);
}

static void write_code_cell(FILE *file, char *text)
{
	markdown_code(file, text, strlen(text), true);
	fputs(" | ", file);
	free(text);
}

static void write_markdown(const struct history_printout *printout, FILE *file)
{
	const struct series *series = printout->series;
	const struct strings notes = closing(printout, true);
	const char *kind = describe_kind(series->query.by);
	char *title = subject(series);

	fputs("**History of ", file);
	markdown_prose(file, title, false);
	fputs("**\n\n", file);
	free(title);
	markdown_list(file, headlines(printout));
	fprintf(file, "\n| %c%s | History | At | First | Last | Change |\n", toupper(kind[0]),
		kind + 1);
	fputs("|:--|:--|:--|--:|--:|--:|\n", file);
	for (size_t i = 0; i <= printout->row_count; i++) {
		const struct series_row *row = row_at(printout, i);

		fputs("| ", file);
		for (uint32_t level = 0; level < row->depth; level++)
			fputs("&emsp;", file);
		if (row == &series->total)
			fputs("**Total** | ", file);
		else
			write_code_cell(file, history_row_name(row, MARKDOWN_NAME_WIDTH));
		write_code_cell(file,
				sparkline_of(row, series->history->count, WIDEST_SPARKLINE, true));
		write_code_cell(file, fitted_place(series, row));
		fprintf(file, "%s | %s | %s |\n", history_amount(series, row->levels.first).text,
			history_amount(series, row->levels.last).text,
			history_net_change(row).text);
	}
	if (notes.count > 0)
		fputc('\n', file);
	markdown_list(file, notes);
}

static void (*const writers[])(const struct history_printout *printout, FILE *file) = {
	[PRINTOUT_TEXT] = write_text,
	[PRINTOUT_JSON] = history_json,
	[PRINTOUT_MARKDOWN] = write_markdown,
};

bool history_printout_has_format(enum printout_format format)
{
	return format < COUNT_OF(writers) && writers[format] != NULL;
}

bool history_printout_write(struct history_printout printout, enum printout_format format,
			    FILE *file, const struct progress *progress)
{
	const struct series *series = printout.series;
	const struct levels *levels = &series->total.levels;
	bool done = true;

	printout.origins = xcalloc(levels->count, sizeof(*printout.origins));
	for (size_t i = 0; done && i < levels->count; i++)
		done = origin_find(&printout.origins[i], series, &series->total,
				   &levels->changes[i], progress);
	if (printout.top == 0)
		printout.top = format == PRINTOUT_JSON ? SIZE_MAX : USUAL_ROWS;
	printout.row_count = printout.top;
	printout.rows = series_order(series, &printout.sort, &printout.row_count);
	message_progress_end();
	if (done)
		writers[format](&printout, file);
	for (size_t i = 0; i < levels->count; i++)
		origin_free(&printout.origins[i]);
	free(printout.origins);
	free(printout.rows);
	return done;
}
