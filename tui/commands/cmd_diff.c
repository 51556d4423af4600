#include "tui/commands/cmd_diff.h"

#include <stdlib.h>
#include <string.h>

#include "common/compare/explain/explain.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/viewer/main_loop.h"
#include "tui/views/views.h"

enum {
	FLAG_FAIL_OVER = FLAG_LONG_ONLY,
	FLAG_COMMON,
};

static const struct flag flags[] = {
	{ FLAG_FAIL_OVER, "fail-over", "PERCENT", FAIL_OVER_HELP },
	{ FLAG_COMMON, "common", NULL, COMMON_HELP },
	{ 0 },
};

static const struct usage usage = {
	.command = "diff",
	.synopsis = "[OPTION]... A B [MORE]...",
	.about = "Compare B, and each further path, with the baseline A: what changed, where, and\n"
		 "whether it is beyond noise. Prints if the output is no terminal, or --format or\n"
		 "--fail-over is given; otherwise opens the viewer.\n",
	.flags = { flags, query_options_flags },
};

static struct table *query_table(struct comparison *comparison, const struct query_options *options)
{
	struct table *table = comparison_query(comparison, &options->query, options->sort.measure,
					       message_progress("Comparing"));

	print_check_table(options, table);
	return table;
}

static struct comparison *compare(struct trace *a, struct trace *b, struct diff_options diff)
{
	struct comparison *comparison = comparison_new(&(struct comparison_side){ .trace = a },
						       &(struct comparison_side){ .trace = b });

	if (diff.common)
		comparison_keep_common(comparison);
	return comparison;
}

/* The few rows of a pull request's table should hold the header or template that is to blame. */
static enum label_kind kind_to_show(const struct explanation *explanation,
				    enum printout_format format)
{
	if (explanation->by_phase)
		return LABEL_PHASE;
	for (size_t i = 0; format == PRINTOUT_MARKDOWN && i < explanation->cause_count; i++) {
		const label_id cause = explanation->causes[i].label;

		if (label_is_subject(cause) && label_kind(cause) != LABEL_FUNCTION)
			return label_kind(cause);
	}
	return LABEL_TIMER;
}

static int print_pair(const struct query_options *options, struct diff_options diff,
		      struct trace *a, struct trace *b)
{
	const struct query *query = &options->query;
	const struct gate gate = fail_over_gate(diff.limit, options);
	struct comparison *comparison = compare(a, b, diff);

	if (diff.common && comparison_shared_units(comparison, NULL)->count == 0)
		message_die("--common: the sides have no unit in common");

	struct table *table = query_table(comparison, options);
	struct table *other = NULL;
	struct query_options shown = *options;
	struct measure measure = options->sort.measure;
	int status = EXIT_DONE;

	/* No row has a change in a clock that a side lacks. The explanation says so. */
	if (!options->sort_given || metric_is_clock(measure.metric))
		shown.sort.measure = measure_shared_clock(table, measure);

	const bool on_cpu_time = !options->sort_given && query_options_for_people(options) &&
				 query->by != LABEL_STEP &&
				 measure_of_work(table, measure).metric != measure.metric;

	if (on_cpu_time)
		shown.sort.measure.metric = METRIC_CPU;
	if (!options->sort_given)
		measure = shown.sort.measure;
	shown.sort_given = true;
	measure.self = false;

	struct explanation *explanation =
		explain(comparison, &query->scope, measure, message_progress("Explaining"));

	if (!options->by_given && query->by == LABEL_TIMER && query_options_for_people(options)) {
		shown.query.by = kind_to_show(explanation, options->format);
		shown.query.nested = shown.query.by == LABEL_TIMER;
	}
	/* A table's verdicts are of one clock. */
	if (shown.query.by != query->by || on_cpu_time)
		other = query_table(comparison, &shown);
	if (query->by != LABEL_TIMER && explain_nothing_in_common(table))
		strings_add(&explanation->warnings, "the sides have no %s in common",
			    describe_kind(query->by));
	print_table(&shown, (struct printout){ .table = other != NULL ? other : table,
					       .traces = { a, b },
					       .comparison = comparison,
					       .explanation = explanation });
	if (diff.limit.set)
		status = fail_over_judge(&gate, comparison);
	explanation_free(explanation);
	table_free(other);
	table_free(table);
	comparison_free(comparison);
	return status;
}

/* Several comparisons make an array in JSON, and follow each other in text. */
static int print_all(const struct query_options *options, struct diff_options diff)
{
	const size_t count = options->path_count;
	const bool array = count > 2 && options->format == PRINTOUT_JSON;
	struct trace **traces = xcalloc(count, sizeof(*traces));
	int worst = EXIT_DONE;

	for (size_t i = 0; i < count; i++)
		traces[i] = print_load(&options->paths[i], 1, NULL);
	for (size_t i = 1; i < count; i++) {
		if (array || i > 1)
			puts(!array ? "" : i == 1 ? "[" : ",");

		struct query_options shown = *options;

		if (!options->by_given && builds_are_all(traces[0]) && builds_are_all(traces[i]))
			shown.query =
				(struct query){ .by = LABEL_STEP, .scope = options->query.scope };

		const int status = print_pair(&shown, diff, traces[0], traces[i]);

		worst = status > worst ? status : worst;
	}
	if (array)
		puts("]");
	for (size_t i = 0; i < count; i++)
		trace_free(traces[i]);
	free(traces);
	return worst;
}

int cmd_diff_show(const struct query_options *options, struct diff_options diff)
{
	if (options->format == PRINTOUT_CHROME)
		usage_error("--format chrome holds no comparison; ptview report writes the builds");
	if (diff.limit.set || query_options_want_print(options))
		return print_all(options, diff);
	return main_loop_run(
		&(struct viewer_options){ .paths = options->paths,
					  .path_count = options->path_count,
					  .compare = true,
					  .common = diff.common,
					  .query = options->query,
					  .sort_chosen = options->sort_given ||
							 options->sort.key != SORT_AMOUNT,
					  .view_chosen = options->by_given,
					  .scaffolding = options->scaffolding,
					  .sort = options->sort },
		&views_all);
}

bool cmd_diff_is_unsure(const struct query_options *options, struct diff_options diff)
{
	struct trace *a = print_load(&options->paths[SIDE_A], 1, NULL);
	struct trace *b = print_load(&options->paths[SIDE_B], 1, NULL);
	struct comparison *comparison = compare(a, b, diff);
	const struct gate gate = fail_over_gate(diff.limit, options);
	const struct gate_result result = gate_judge(&gate, comparison);

	free(result.reason);
	comparison_free(comparison);
	trace_free(a);
	trace_free(b);
	return result.unsure;
}

void cmd_diff_check(const struct query_options *options, struct diff_options diff)
{
	if (diff.common && options->query.by == LABEL_STEP)
		usage_error("--common chooses units, so it cannot be used with --by step");
}

static void check_paths(const struct query_options *options)
{
	size_t piped = 0;

	for (size_t i = 0; i < options->path_count; i++)
		piped += strcmp(options->paths[i], "-") == 0;
	if (options->path_count < 2)
		usage_error("two traces are needed: the baseline, and one to compare with it");
	if (piped > 1)
		usage_error("only one side can be read from standard input");
	if (options->path_count > 2 &&
	    (options->format == PRINTOUT_CSV || options->format == PRINTOUT_FOLDED))
		usage_error("this format holds one comparison: give two paths");
}

int cmd_diff(int argc, char **argv)
{
	struct query_options options = query_options_default();
	struct diff_options diff = { 0 };

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		if (code == FLAG_COMMON)
			diff.common = true;
		else if (!query_options_take(&options, code, optarg))
			diff.limit = fail_over_parse(optarg);
	query_options_finish(&options, argc, argv);
	check_paths(&options);
	cmd_diff_check(&options, diff);
	return cmd_diff_show(&options, diff);
}
