#include "tui/commands/commands.h"
#include "tui/commands/print.h"

static const struct usage usage = {
	.command = "report",
	.synopsis = "[OPTION]... PATH...",
	.about =
		"Print the rows of all paths, added up. A PATH is a trace, a compiler's report, a\n"
		"directory of them, or - for standard input.\n",
	.flags = { query_options_flags },
};

int cmd_report(int argc, char **argv)
{
	struct query_options options = query_options_default();

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		query_options_take(&options, code, optarg);
	query_options_finish(&options, argc, argv);

	struct trace *trace = print_load(options.paths, options.path_count, NULL);

	print_report(&options, trace);
	trace_free(trace);
	return EXIT_DONE;
}
