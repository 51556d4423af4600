#include "tui/output/notes.h"

#include <bsd/stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "common/compare/explain/explain.h"
#include "tui/output/field.h"
#include "tui/text/build_phrases.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/headline.h"
#include "tui/text/hotspot_sentence.h"

#define LONGEST_VALUE 200 /* bytes of metadata; JSON has the whole */

const char *notes_grouping(const struct query *query)
{
	return query->nested && query->by == LABEL_TIMER ? "tree" : describe_kind(query->by);
}

struct value notes_overhead(const struct trace *trace)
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

struct value notes_wall(const struct trace *trace)
{
	struct figures sum = { 0 };
	bool threaded = false;

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		threaded |= unit_meta(unit, PT_META_THREADS) != NULL;
		figures_add(&sum, &unit->whole);
		sum.missing |= ~unit->whole.known & HAS_ELAPSED;
	}
	sum.elapsed /= trace_run_count(trace);
	return threaded ? figures_value(&sum, METRIC_ELAPSED) : (struct value){ 0 };
}

static const char *side_prefix(const struct printer *printer, enum side side)
{
	return !table_compares(printer->table) ? "" : side == SIDE_A ? "A: " : "B: ";
}

/* The units of one file stand together. */
static void append_extent(struct string_builder *line, const struct trace *trace)
{
	const size_t units = trace_unit_count(trace);
	int64_t files = 1;

	for (size_t i = 1; i < units; i++)
		files += strcmp(trace_unit(trace, i)->file, trace_unit(trace, i - 1)->file) != 0;
	string_builder_add(line, ", %s unit%s", number_count((int64_t)units).text,
			   describe_plural(units));
	if (files > 1)
		string_builder_add(line, " from %s files", number_count(files).text);
}

static char *describe_side(const struct printer *printer, enum side side)
{
	const struct printout *printout = printer->printout;
	const struct trace *trace = printout->traces[side];
	const struct measure measure = printout->sort.measure;
	const struct value total = table_value(printer->table, TABLE_TOTAL, side, measure);
	const struct value wall = notes_wall(trace);
	struct string_builder line = { 0 };

	string_builder_add(&line, "%s%s", side_prefix(printer, side),
			   printer_side_name(printer, side));
	if (!builds_are_all(trace) &&
	    (printout->comparison == NULL ||
	     (comparison_keeps_all(printout->comparison) &&
	      scope_is_whole(&comparison_side(printout->comparison, side)->base))))
		append_extent(&line, trace);
	if (trace_run_count(trace) > 1)
		string_builder_add(&line, " in %s runs (%s)",
				   number_count(trace_run_count(trace)).text,
				   printout->query->one_run ? "one is shown" : "figures are means");
	if (total.known && measure.metric != METRIC_CALLS)
		string_builder_add(&line, ", %s %s", number_value(total, measure.metric).text,
				   describe_measure(measure));
	if (wall.known && scope_is_whole(&printout->query->scope))
		string_builder_add(&line, ", %s wall", number_value(wall, METRIC_ELAPSED).text);
	return string_builder_finish(&line);
}

static void add_build(struct strings *lines, const struct printer *printer, enum side side)
{
	const struct builds_summary summary = builds_summary(printer->printout->traces[side]);
	char *phrase = describe_build(&summary);

	if (phrase != NULL)
		strings_add(lines, "%sbuild: %s", side_prefix(printer, side), phrase);
	free(phrase);
}

static void append_value(struct string_builder *line, const char *before, const char *value)
{
	if (value == NULL)
		value = "none";

	size_t length = strnlen(value, LONGEST_VALUE);

	while (length > 0 && ((unsigned char)value[length] & 0xc0) == 0x80)
		length--;
	string_builder_add(line, "%s%.*s%s", before, (int)length, value,
			   value[length] != '\0' ? "..." : "");
}

/* An explanation is of the units, even above a table of steps. Frees `line`. */
static char *say_what_is_explained(const struct printout *printout, char *line)
{
	const bool differs =
		printout->query->by == LABEL_STEP && !builds_are_all(printout->traces[SIDE_A]);
	char *whole = xasprintf("%s%s", differs ? "in the compiles, " : "", line);

	free(line);
	return whole;
}

static void add_explanation(struct strings *lines, const struct printout *printout)
{
	const struct explanation *explanation = printout->explanation;

	if (explanation->build.wall[SIDE_A].known)
		strings_take(lines, build_phrases_change(explanation));
	strings_take(lines, say_what_is_explained(printout, headline_trust(explanation)));
	for (size_t i = 0; i < explanation->notes.count; i++)
		strings_add(lines, "%s", explanation->notes.items[i]);
	for (size_t i = 0; i < explanation->difference_count; i++) {
		const struct difference *difference = &explanation->differences[i];
		struct string_builder line = { 0 };

		string_builder_add(&line, "differs in %s:", difference->key);
		append_value(&line, " A has ", difference->value[SIDE_A]);
		append_value(&line, "; B has ", difference->value[SIDE_B]);
		strings_take(lines, string_builder_finish(&line));
	}
}

static void add_waiting(struct strings *lines, const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	char *waiting = hotspot_sentence_of_waiting(printer->table);

	if (waiting != NULL && printout->query->by != LABEL_STEP)
		strings_add(lines, "%s%s", waiting,
			    printout->sort.measure.metric == METRIC_CPU ? "; sorted by CPU time"
									: "");
	free(waiting);
}

char *notes_headline(const struct printout *printout, size_t width)
{
	if (printout->explanation != NULL)
		return say_what_is_explained(printout,
					     headline_sentence(printout->explanation, width));
	return printout->hotspot != NULL ? hotspot_sentence(printout->hotspot, width) : NULL;
}

struct strings notes_opening(const struct printer *printer)
{
	const struct printout *printout = printer->printout;
	char *scope = describe_scope(&printout->query->scope);
	struct strings lines = { 0 };

	for (enum side side = SIDE_A; side < printer_side_count(printer); side++)
		strings_take(&lines, describe_side(printer, side));
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++)
		add_build(&lines, printer, side);
	add_waiting(&lines, printer);
	if (*scope != '\0')
		strings_add(&lines, "within %s", scope);
	if (printout->filter != NULL && *printout->filter != '\0')
		strings_add(&lines, "filtered by %s", printout->filter);
	if (printout->explanation != NULL)
		add_explanation(&lines, printout);
	free(scope);
	return lines;
}

/* Self figures add up, so the total less the rows shown is what the others hold. */
static struct value left_out_amount(const struct printer *printer, struct measure measure)
{
	const enum part part = field_main_part(printer->table);
	struct value rest = field_value(printer->table, TABLE_TOTAL, part, measure);

	measure.self = true;
	for (size_t i = 0; i < printer->count; i++)
		if (!table_key(printer->table, printer->rows[i]).aside)
			rest.amount = saturating_subtract(
				rest.amount,
				field_value(printer->table, printer->rows[i], part, measure)
					.amount);
	return rest;
}

static char *describe_left_out(const struct printer *printer)
{
	const struct measure measure = printer->printout->sort.measure;
	const struct value rest = left_out_amount(printer, measure);
	const size_t count = printer_left_out(printer);
	struct string_builder line = { 0 };

	string_builder_add(&line, "%s more row%s left out", number_count((int64_t)count).text,
			   describe_plural(count));
	if (!rest.known || !metric_is_clock(measure.metric))
		return string_builder_finish(&line);
	if (table_compares(printer->table))
		string_builder_add(&line, ", with a net change of %s in self time",
				   number_change(rest, measure.metric).text);
	else
		string_builder_add(&line, ", with %s of self time",
				   number_value(rest, measure.metric).text);
	return string_builder_finish(&line);
}

static void add_legend(struct strings *lines, const struct printer *printer)
{
	const enum part part = field_main_part(printer->table);
	bool partial = field_partial(printer->table, TABLE_TOTAL, part), aside = false,
	     below = false;

	for (size_t i = 0; i < printer->count; i++) {
		partial |= field_partial(printer->table, printer->rows[i], part);
		aside |= table_key(printer->table, printer->rows[i]).aside;
		below |=
			table_presence(printer->table, printer->rows[i]) == PRESENT_BELOW_THRESHOLD;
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

static void add_trace_notes(struct strings *lines, const struct printer *printer, enum side side)
{
	const struct trace *trace = printer->printout->traces[side];
	const struct value overhead = notes_overhead(trace);

	for (size_t i = 0; i < trace_open_count(trace); i++) {
		char *work = describe_open_work(trace_open(trace, i));

		strings_add(lines, "%s%s", side_prefix(printer, side), work);
		free(work);
	}
	if (overhead.known)
		strings_add(
			lines, "%srecorder overhead: %s of the whole trace, by its own estimate",
			side_prefix(printer, side), number_value(overhead, METRIC_ELAPSED).text);
}

static void add_counters_left_out(struct strings *lines, const struct printer *printer,
				  const struct columns *columns)
{
	size_t count = table_counter_count(printer->table);
	struct map shown = { 0 };

	for (size_t i = 0; i < columns->count; i++)
		if (columns->items[i].measure.metric == METRIC_COUNTER)
			map_put(&shown, columns->items[i].measure.counter, 0);
	count -= MIN(count, shown.count);
	if (count > 0)
		strings_add(lines,
			    "%s counter%s left out; --sort counter:NAME shows one, and CSV has all",
			    number_count((int64_t)count).text, describe_plural(count));
	map_free(&shown);
}

struct strings notes_closing(const struct printer *printer, const struct columns *columns,
			     bool with_warnings)
{
	struct strings lines = { 0 }, warnings = printout_warnings(printer->printout);

	if (columns != NULL)
		add_counters_left_out(&lines, printer, columns);
	if (columns != NULL && printer_left_out(printer) > 0)
		strings_take(&lines, describe_left_out(printer));
	add_legend(&lines, printer);
	for (enum side side = SIDE_A; side < printer_side_count(printer); side++)
		add_trace_notes(&lines, printer, side);
	for (size_t i = 0; with_warnings && i < warnings.count; i++)
		strings_add(&lines, "warning: %s", warnings.items[i]);
	strings_free(&warnings);
	return lines;
}
