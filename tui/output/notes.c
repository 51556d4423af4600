#include "tui/output/notes.h"

#include <bsd/stdlib.h>
#include <string.h>

#include "common/compare/explain/explain.h"
#include "tui/output/field.h"
#include "tui/text/column.h"
#include "tui/text/headline.h"
#include "tui/text/shorten.h"

#define LONGEST_VALUE 200 /* bytes of metadata; JSON has the whole */

PRINTF_LIKE(2, 3) static void append(char **text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *more = xvasprintf(format, arguments), *joined = xasprintf("%s%s", *text, more);
	va_end(arguments);
	free(more);
	free(*text);
	*text = joined;
}

const char *prose_plural(size_t count)
{
	return count == 1 ? "" : "s";
}

const char *prose_grouping(const struct query *query)
{
	return query->nested && query->by == LABEL_TIMER ? "tree" : name_of_kind(query->by);
}

char *prose_scope(const struct scope *scope)
{
	char *text = xstrdup("");

	if (scope->file != NULL)
		append(&text, "file %s", scope->file);
	for (size_t i = 0; i < scope->term_count; i++) {
		const struct scope_term *term = &scope->terms[i];
		const bool typed = term->label == LABEL_NONE;

		append(&text, "%s%s %s", *text != '\0' ? ", " : "",
		       name_of_kind(typed ? term->kind : label_kind(term->label)),
		       typed ? term->text : label_display(term->label));
	}
	for (size_t i = 0; i < scope->path_length; i++)
		append(&text, "%s%s",
		       i > 0	       ? " > "
		       : *text != '\0' ? ", path "
				       : "path ",
		       label_display(scope->path[i]));
	return text;
}

struct value prose_overhead(const struct trace *trace)
{
	struct value overhead = { 0 };

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const char *text = unit_meta(trace_unit(trace, i), PT_META_OVERHEAD);
		const char *problem = "absent";
		const int64_t amount = text != NULL ? strtonum(text, 0, INT64_MAX, &problem) : 0;

		overhead.amount = saturating_add(overhead.amount, amount);
		overhead.known |= problem == NULL;
		overhead.partial |= problem != NULL;
	}
	overhead.amount /= trace_run_count(trace);
	overhead.partial &= overhead.known;
	return overhead;
}

static const char *side_prefix(const struct page *page, enum side side)
{
	return !table_compares(page->table) ? "" : side == SIDE_A ? "A: " : "B: ";
}

/* The units of one file stand together. */
static void append_extent(char **line, const struct trace *trace)
{
	const size_t units = trace_unit_count(trace);
	int64_t files = 1;

	for (size_t i = 1; i < units; i++)
		files += strcmp(trace_unit(trace, i)->file, trace_unit(trace, i - 1)->file) != 0;
	append(line, ", %s unit%s", number_count((int64_t)units).text, prose_plural(units));
	if (files > 1)
		append(line, " from %s files", number_count(files).text);
}

static char *describe_side(const struct page *page, enum side side)
{
	const struct sheet *sheet = page->sheet;
	const struct trace *trace = sheet->traces[side];
	const struct measure measure = sheet->sort.measure;
	const struct value total = table_value(page->table, TABLE_TOTAL, side, measure);
	char *line = xasprintf("%s%s", side_prefix(page, side), page_side_name(page, side));

	if (sheet->comparison == NULL ||
	    scope_is_whole(&comparison_side(sheet->comparison, side)->base))
		append_extent(&line, trace);
	if (trace_run_count(trace) > 1)
		append(&line, " in %s runs (%s)", number_count(trace_run_count(trace)).text,
		       sheet->query->one_run ? "one is shown" : "figures are means");
	if (total.known && measure.metric != METRIC_CALLS)
		append(&line, ", %s %s", number_value(total, measure.metric).text,
		       measure_name(measure));
	return line;
}

static void append_value(char **line, const char *before, const char *value)
{
	if (value == NULL)
		value = "none";

	size_t length = strnlen(value, LONGEST_VALUE);

	while (length > 0 && ((unsigned char)value[length] & 0xc0) == 0x80)
		length--;
	append(line, "%s%.*s%s", before, (int)length, value, value[length] != '\0' ? "..." : "");
}

static void add_explanation(struct strings *lines, const struct explanation *explanation)
{
	strings_take(lines, headline_trust(explanation));
	for (size_t i = 0; i < explanation->notes.count; i++)
		strings_add(lines, "%s", explanation->notes.items[i]);
	for (size_t i = 0; i < explanation->difference_count; i++) {
		const struct difference *difference = &explanation->differences[i];
		char *line = xasprintf("differs in %s:", difference->key);

		append_value(&line, " A has ", difference->value[SIDE_A]);
		append_value(&line, "; B has ", difference->value[SIDE_B]);
		strings_take(lines, line);
	}
}

struct strings prose_opening(const struct page *page)
{
	const struct sheet *sheet = page->sheet;
	char *scope = prose_scope(&sheet->query->scope);
	struct strings lines = { 0 };

	for (enum side side = SIDE_A; side < page_side_count(page); side++)
		strings_take(&lines, describe_side(page, side));
	if (*scope != '\0')
		strings_add(&lines, "within %s", scope);
	if (sheet->filter != NULL && *sheet->filter != '\0')
		strings_add(&lines, "filtered by %s", sheet->filter);
	if (sheet->explanation != NULL)
		add_explanation(&lines, sheet->explanation);
	free(scope);
	return lines;
}

/* Self figures add up, so the total less the rows shown is what the others hold. */
static struct value left_out_amount(const struct page *page, struct measure measure)
{
	const enum part part = field_main_part(page->table);
	struct value rest = field_value(page->table, TABLE_TOTAL, part, measure);

	measure.self = true;
	for (size_t i = 0; i < page->count; i++)
		if (!table_key(page->table, page->rows[i]).aside)
			rest.amount = saturating_subtract(
				rest.amount,
				field_value(page->table, page->rows[i], part, measure).amount);
	return rest;
}

static char *describe_left_out(const struct page *page)
{
	const struct measure measure = page->sheet->sort.measure;
	const struct value rest = left_out_amount(page, measure);
	const size_t count = page_left_out(page);
	char *line = xasprintf("%s more row%s left out", number_count((int64_t)count).text,
			       prose_plural(count));

	if (!rest.known || !metric_is_clock(measure.metric))
		return line;
	if (table_compares(page->table))
		append(&line, ", with a net change of %s in self time",
		       number_change(rest, measure.metric).text);
	else
		append(&line, ", with %s of self time", number_value(rest, measure.metric).text);
	return line;
}

static void add_legend(struct strings *lines, const struct page *page)
{
	const enum part part = field_main_part(page->table);
	bool partial = field_partial(page->table, TABLE_TOTAL, part), aside = false, below = false;

	for (size_t i = 0; i < page->count; i++) {
		partial |= field_partial(page->table, page->rows[i], part);
		aside |= table_key(page->table, page->rows[i]).aside;
		below |= presence_of(page->table, page->rows[i]) == PRESENT_BELOW_THRESHOLD;
	}
	if (partial)
		strings_add(lines, "partial (" NUMBER_PARTIAL
				   "): some of what the figure covers was not measured");
	if (aside)
		strings_add(lines, "aside: overlaps other rows, and is in no total");
	if (below)
		strings_add(lines,
			    "below threshold: one side may have dropped the row as too short");
}

char *prose_open_work(const struct open_work *work)
{
	char *line = xasprintf("still open in %s", label_display(work->unit));

	if (work->function != LABEL_NONE)
		append(&line, ", function %s", label_display(work->function));
	for (size_t i = 0; i < work->timers.count; i++)
		append(&line, "%s%s", i == 0 ? ": " : " > ", work->timers.items[i]);
	if (work->for_ns >= 0)
		append(&line, ", for %s", number_duration(work->for_ns).text);
	if (work->pid != 0)
		append(&line, " (process %ld is running)", (long)work->pid);
	return line;
}

static void add_trace_notes(struct strings *lines, const struct page *page, enum side side)
{
	const struct trace *trace = page->sheet->traces[side];
	const struct value overhead = prose_overhead(trace);

	for (size_t i = 0; i < trace_open_count(trace); i++) {
		char *work = prose_open_work(trace_open(trace, i));

		strings_add(lines, "%s%s", side_prefix(page, side), work);
		free(work);
	}
	if (overhead.known)
		strings_add(lines,
			    "%srecorder overhead: %s of the whole trace, by its own estimate",
			    side_prefix(page, side), number_value(overhead, METRIC_ELAPSED).text);
}

struct strings prose_closing(const struct page *page, bool with_warnings)
{
	struct strings lines = { 0 }, warnings = sheet_warnings(page->sheet);

	if (page_left_out(page) > 0)
		strings_take(&lines, describe_left_out(page));
	add_legend(&lines, page);
	for (enum side side = SIDE_A; side < page_side_count(page); side++)
		add_trace_notes(&lines, page, side);
	for (size_t i = 0; with_warnings && i < warnings.count; i++)
		strings_add(&lines, "warning: %s", warnings.items[i]);
	strings_free(&warnings);
	return lines;
}
