#include "tui/commands/cmd_diff.h"

#include <stdlib.h>
#include <string.h>

#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/text/column.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/viewer/main_loop.h"

enum {
	FLAG_FAIL_OVER = FLAG_LONG_ONLY
};

static const struct flag flags[] = {
	{ FLAG_FAIL_OVER, "fail-over", "PERCENT", GATE_FLAG_HELP },
	{ 0 },
};

static const struct usage usage = {
	.command = "diff",
	.synopsis = "[OPTION]... A B [MORE]...",
	.about = "Compare B, and each further path, with the baseline A: what changed, where, and\n"
		 "whether it is beyond noise. Prints if the output is no terminal, or --format or\n"
		 "--fail-over is given; otherwise opens the viewer.\n",
	.flags = { flags, options_flags },
};

static struct table *query_table(struct comparison *comparison, const struct options *options)
{
	struct table *table = comparison_query(comparison, &options->query, options->sort.measure,
					       message_progress("Comparing"));

	print_check_table(options, table);
	return table;
}

static int print_pair(const struct options *options, struct gate gate, struct trace *a,
		      struct trace *b)
{
	const struct query *query = &options->query;
	struct comparison *comparison = comparison_new(&(struct comparison_side){ .trace = a },
						       &(struct comparison_side){ .trace = b });
	struct table *table = query_table(comparison, options);
	struct options shown = *options;
	struct measure measure = options->sort.measure;
	int status = EXIT_DONE;

	if (!options->sort_given) {
		measure = shown.sort.measure = comparison_clock(table, measure);
		shown.sort_given = true;
	}
	measure.self = false;

	struct explanation *explanation =
		explain(comparison, &query->scope, measure, message_progress("Explaining"));

	if (query->by != LABEL_TIMER && explain_nothing_in_common(table))
		strings_add(&explanation->warnings, "the sides have no %s in common",
			    describe_kind(query->by));
	print_table(&shown, (struct printout){ .table = table,
					       .traces = { a, b },
					       .comparison = comparison,
					       .explanation = explanation });
	if (gate.set)
		status = gate_judge(gate, table, explanation, measure,
				    !scope_is_whole(&query->scope));
	explanation_free(explanation);
	table_free(table);
	comparison_free(comparison);
	return status;
}

/* Several comparisons make an array in JSON, and follow each other in text. */
static int print_all(const struct options *options, struct gate gate)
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

		const int status = print_pair(options, gate, traces[0], traces[i]);

		worst = status > worst ? status : worst;
	}
	if (array)
		puts("]");
	for (size_t i = 0; i < count; i++)
		trace_free(traces[i]);
	free(traces);
	return worst;
}

int diff_show(const struct options *options, struct gate gate)
{
	if (gate.set || options_want_print(options))
		return print_all(options, gate);
	return viewer_run(&(struct viewer_options){ .paths = options->paths,
						    .path_count = options->path_count,
						    .compare = true,
						    .query = options->query,
						    .sort = options->sort });
}

static void check_paths(const struct options *options)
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

int diff_main(int argc, char **argv)
{
	struct options options = options_default();
	struct gate gate = { 0 };

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		if (!options_take(&options, code, optarg))
			gate = gate_parse(optarg);
	options_finish(&options, argc, argv);
	check_paths(&options);
	return diff_show(&options, gate);
}
