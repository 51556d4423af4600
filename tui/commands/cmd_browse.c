#include <string.h>

#include "tui/commands/cmd_diff.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/viewer/main_loop.h"
#include "tui/views/views.h"

enum {
	FLAG_FOLLOW = FLAG_LONG_ONLY
};

static const struct flag flags[] = {
	{ FLAG_FOLLOW, "follow", NULL, "read the paths again twice a second, as a build runs" },
	{ 0 },
};

static const struct usage usage = {
	.synopsis = "[OPTION]... PATH...\n"
		    "       ptview COMMAND [ARGUMENT]...",
	.about =
		"Browse where a compiler spent its time. Two paths open side by side; one, or\n"
		"more than two, as one build. A PATH is a trace, a compiler's report, a directory\n"
		"of them, or - for standard input. Prints if the output is no terminal or\n"
		"--format is given. In the viewer, ? lists the keys.\n"
		"\n"
		"Commands, each with its own --help:\n"
		"  record    run a build, and record every compile in it\n"
		"  report    print the rows of all paths, added up\n"
		"  advise    say what to change, and what it will save\n"
		"  diff      compare traces with a baseline\n"
		"  bench     run two builds in turn, and compare them\n"
		"  history   find the commits at which the time changed\n"
		"  merge     join traces and reports into one file\n",
	.flags = { flags, query_options_flags },
};

static int print(const struct query_options *options, bool follow)
{
	if (options->path_count == 2)
		return cmd_diff_show(options, (struct diff_options){ 0 });

	struct trace *trace = print_load(options->paths, options->path_count,
					 &(struct load_options){ .follow = follow });

	print_report(options, trace);
	trace_free(trace);
	return EXIT_DONE;
}

int cmd_browse(int argc, char **argv)
{
	struct query_options options = query_options_default();
	bool follow = false;

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		follow |= !query_options_take(&options, code, optarg);
	query_options_finish(&options, argc, argv);
	if (options.path_count == 2 && strcmp(options.paths[0], "-") == 0 &&
	    strcmp(options.paths[1], "-") == 0)
		usage_error("only one side can be read from standard input");
	if (query_options_want_print(&options))
		return print(&options, follow);
	return main_loop_run(
		&(struct viewer_options){ .paths = options.paths,
					  .path_count = options.path_count,
					  .compare = options.path_count == 2,
					  .follow = follow,
					  .query = options.query,
					  .sort_chosen = options.sort_given ||
							 options.sort.key != SORT_AMOUNT,
					  .view_chosen = options.by_given,
					  .scaffolding = options.scaffolding,
					  .sort = options.sort },
		&views_all);
}
