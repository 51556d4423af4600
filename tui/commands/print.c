#include "tui/commands/print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/compare/explain/hotspot.h"
#include "common/names/family.h"
#include "common/query/growth.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"

#define MOST_BYTES_FOR_SOURCE (32u << 20) /* beyond which a headline names no subject */
#define BUG_REPORT_ROWS 6		  /* in each of its tables */

struct trace *print_load(const char *const *paths, size_t count, const struct load_options *how)
{
	struct load_options options = how != NULL ? *how : (struct load_options){ 0 };
	char *error = NULL;

	if (options.progress == NULL)
		options.progress = message_progress("Reading");

	struct trace *trace = load_trace(paths, count, &options, &error);

	message_progress_end();
	if (trace == NULL)
		message_die("%s", error != NULL ? error : "interrupted");
	return trace;
}

void print_warnings(const struct trace *trace)
{
	message_warnings(trace_warnings(trace));
}

static bool has_counter(const struct table *table, label_id counter)
{
	for (size_t i = 0; i < table_counter_count(table); i++)
		if (table_counter(table, i) == counter)
			return true;
	return false;
}

void print_check_table(const struct query_options *options, const struct table *table)
{
	const struct scope *scope = &options->query.scope;
	const struct sort *sort = &options->sort;

	if (scope->term_count == 1 && !table_matched(table))
		message_die("nothing matches %s; --by %s lists the names", describe_scope(scope),
			    describe_kind(scope->terms[0].kind));
	if (scope->term_count > 1 && !table_matched(table))
		message_die("nothing matches all of: %s", describe_scope(scope));
	if (sort->measure.metric == METRIC_COUNTER && !has_counter(table, sort->measure.counter))
		message_die("no row has a counter named '%s'", label_name(sort->measure.counter));
	if (sort->key != SORT_AMOUNT && sort->key != SORT_NAME && !table_compares(table))
		usage_error("--order needs two traces to compare");
}

size_t print_width(void)
{
	struct winsize size;

	return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static bool has_negative_self(const struct table *table, struct measure measure)
{
	measure.self = true;
	for (uint32_t row = 0; row < table_count(table); row++)
		if (!table_key(table, row).aside &&
		    (table_value(table, row, SIDE_A, measure).amount < 0 ||
		     (table_compares(table) &&
		      table_value(table, row, SIDE_B, measure).amount < 0)))
			return true;
	return false;
}

/* Says why the output is not what was asked for. */
static void warn_of_gaps(const struct printout *printout, enum printout_format format)
{
	const struct measure measure = printout->sort.measure;
	const enum label_kind by = printout->query->by;
	const struct trace *other = printout->traces[SIDE_B];

	if (measure.metric != METRIC_COUNTER && table_count(printout->table) > 0 &&
	    !table_knows(printout->table, measure.metric))
		message("warning: %s was not measured%s", measure_name(measure),
			table_value(printout->table, TABLE_TOTAL, SIDE_A, measure).known
				? " for these rows"
				: "");
	if (by != LABEL_TIMER && by != LABEL_UNIT && by != LABEL_FILE &&
	    !grouping_applies(by, printout->traces[SIDE_A]) &&
	    (other == NULL || !grouping_applies(by, other)))
		message("warning: no %s was recorded", describe_kind(by));
	if (format == PRINTOUT_FOLDED && has_negative_self(printout->table, measure))
		message("warning: negative self figures are left out, so the stacks add up to more "
			"than the total");
}

void print_table(const struct query_options *options, struct printout printout)
{
	struct locations *locations =
		locations_find(printout.table, &options->query, printout.traces,
			       printout.comparison, message_progress("Locating"));

	printout.locations = locations;
	printout.query = &options->query;
	printout.sort = options->sort;
	printout.top = options->top;
	printout.width = print_width();
	message_progress_end();

	const bool written = printout_write(&printout, options->format, stdout) == 0;
	const int cause = errno;

	/* After the rows, where a long table does not scroll them away. */
	struct strings warnings = printout_warnings(&printout);

	message_warnings(&warnings);
	strings_free(&warnings);
	locations_free(locations);
	warn_of_gaps(&printout, options->format);
	if (!written)
		message_die("standard output: %s", strerror(cause));
}

/* A fit is over all functions, so it would not describe the rows of a narrower scope. */
static double *find_exponents(const struct query_options *options, struct trace *trace,
			      const struct table *table)
{
	const struct query *query = &options->query;
	double *exponents = NULL;

	if (query->by == LABEL_TIMER && !query->nested &&
	    !scope_has_kind(&query->scope, LABEL_FUNCTION) &&
	    (options->format == PRINTOUT_TEXT || options->format == PRINTOUT_JSON))
		growth_of_rows(trace, &query->scope, table,
			       growth_clock(table, options->sort.measure.metric), &exponents,
			       message_progress("Fitting"));
	return exponents;
}

static struct measure default_measure(const struct query_options *options,
				      const struct table *table)
{
	const struct measure known = measure_known(table, options->sort.measure);

	if (options->query.by == LABEL_STEP)
		return (struct measure){ .metric = METRIC_WALL_SHARE, .self = known.self };
	return query_options_for_people(options) ? measure_of_work(table, known) : known;
}

static enum metric headline_clock(const struct query_options *options, const struct table *table)
{
	const enum metric sorted = options->sort.measure.metric;

	return metric_is_clock(sorted) ? sorted
				       : measure_of_work(table, (struct measure){ 0 }).metric;
}

/* The costliest lines of source follow the costliest passes. */
static void print_bug_report(const struct query_options *options, struct printout passes)
{
	const struct query query = { .by = LABEL_SUBJECT,
				     .scope = options->query.scope,
				     .relabel = family_relabel };
	struct table *table =
		table_of(query_run(passes.traces[SIDE_A], &query, message_progress("Adding up")));
	struct locations *locations =
		locations_find(table, &query, passes.traces, NULL, message_progress("Locating"));
	struct printout lines = { .table = table,
				  .query = &query,
				  .traces = { passes.traces[SIDE_A] },
				  .locations = locations,
				  .sort = options->sort,
				  .top = options->top };

	lines.sort.measure.self = false;
	passes.sequel = &lines;
	print_table(options, passes);
	locations_free(locations);
	table_free(table);
}

void print_report(const struct query_options *asked, struct trace *trace)
{
	struct query_options shown = *asked;
	const struct query_options *options = &shown;

	if (options->format == PRINTOUT_CHROME && !trace_has(trace, LABEL_STEP))
		message_die("%s: no steps to write; ptview record and .ninja_log have them",
			    trace_name(trace));
	if (options->format == PRINTOUT_CHROME || (!options->by_given && builds_are_all(trace))) {
		shown.query.by = LABEL_STEP;
		shown.query.nested = false;
	}

	const bool bug_report = options->format == PRINTOUT_MARKDOWN && !options->by_given &&
				options->query.by == LABEL_TIMER;

	if (bug_report) {
		shown.query.nested = false;
		shown.sort.measure.self = true;
		shown.top = options->top > 0 ? options->top : BUG_REPORT_ROWS;
	}

	struct table *table =
		table_of(query_run(trace, &options->query, message_progress("Adding up")));

	/* A warning about lost data may explain why nothing matches. */
	if (options->query.scope.term_count > 0 && !table_matched(table))
		print_warnings(trace);
	print_check_table(options, table);
	if (!options->sort_given)
		shown.sort.measure = default_measure(options, table);

	struct hotspot hotspot = { 0 };
	double *exponents = find_exponents(options, trace, table);
	const struct printout printout = {
		.table = table, .traces = { trace }, .hotspot = &hotspot, .exponents = exponents
	};

	if (query_options_for_people(options))
		hotspot_find(&hotspot, trace, &options->query.scope, headline_clock(options, table),
			     bug_report || trace_byte_count(trace) <= MOST_BYTES_FOR_SOURCE,
			     message_progress("Explaining"));
	if (bug_report)
		print_bug_report(options, printout);
	else
		print_table(options, printout);
	free(exponents);
	table_free(table);
}
