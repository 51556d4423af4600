#include <math.h>

#include "common/query/measure.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/history/history_browser.h"
#include "tui/history/history_phrases.h"
#include "tui/history/history_printout.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/viewer/main_loop.h"

static const struct usage usage = {
	.command = "history",
	.synopsis = "[OPTION]... PATH...",
	.about =
		"Find the commits at which the time shifted, and any slow creep. The paths are\n"
		"traces, oldest first, or a directory of them in the order of their recording.\n"
		"One run a commit is enough. The rows are timers unless --by is given, and --sort\n"
		"chooses the figure to follow. Prints text, json or markdown if the output is no\n"
		"terminal or --format is given; otherwise opens the viewer.\n",
	.flags = { query_options_flags },
};

static void check_series(const struct series *series)
{
	const struct scope *scope = &series->query.scope;

	if (!scope_is_whole(scope) && !series->matched)
		message_die("nothing matches %s in any point", describe_scope(scope));
	if (isnan(series->total.levels.last))
		message_die("no point has a total of '%s'; choose another figure with --sort",
			    measure_name(series->measure));
}

static void print(const struct query_options *options, const struct series *series)
{
	struct strings warnings = history_warnings(series);

	history_printout_write((struct history_printout){ series, options->sort, options->top,
							  .width = print_width() },
			       options->format, stdout, message_progress("Explaining"));
	fflush(stdout);
	message_warnings(&warnings);
	strings_free(&warnings);
}

static int browse(const struct query_options *options, struct history *history,
		  struct series *series)
{
	struct history_browser *browser = history_browser_new(options->paths, options->path_count,
							      history, series, options->sort);
	const int status = main_loop_run(&browser->options, &browser->views);

	history_browser_free(browser);
	return status;
}

int cmd_history(int argc, char **argv)
{
	struct query_options options = query_options_default();
	char *error = NULL;

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		query_options_take(&options, code, optarg);
	options.by_given = true; /* the default is the flat list of timers, and not their tree */
	query_options_finish(&options, argc, argv);
	if (!history_printout_has_format(options.format))
		usage_error("a history is printed as text, json or markdown");
	if (options.sort.key != SORT_AMOUNT && options.sort.key != SORT_NAME)
		usage_error("--order is for comparing two traces");

	struct history *history = history_load(options.paths, options.path_count,
					       message_progress("Reading"), &error);

	message_progress_end();
	if (history == NULL)
		message_die("%s", error);
	if (!options.sort_given)
		options.sort.measure.metric = history_clock(history);

	/* The viewer takes this over as its first screen. */
	struct series *series = series_query(history, &options.query, options.sort.measure,
					     message_progress("Adding up"));

	message_progress_end();
	check_series(series);
	if (!query_options_want_print(&options))
		return browse(&options, history, series);
	print(&options, series);
	series_free(series);
	history_free(history);
	return EXIT_DONE;
}
