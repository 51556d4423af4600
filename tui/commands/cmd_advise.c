#include <sys/param.h>

#include "tui/advice/advice_printout.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/text/message.h"

#define DEFAULT_TOP 15 /* for people; JSON has every item */

enum {
	FLAG_TOP = FLAG_LONG_ONLY,
	FLAG_EVIDENCE,
	FLAG_ITEM,
	FLAG_FORMAT,
};

static const struct flag flags[] = {
	{ FLAG_TOP, "top", "N", "print the first N items; the default is 15, and all in JSON" },
	{ FLAG_EVIDENCE, "evidence", NULL,
	  "also print each item's units, include chains and figures" },
	{ FLAG_ITEM, "item", "N", "print only the Nth item, with its evidence" },
	{ FLAG_FORMAT, "format", "FORMAT", "print as: text (default), json, markdown" },
	{ 0 },
};

static const struct usage usage = {
	.command = "advise",
	.synopsis = "[OPTION]... PATH...",
	.about = "List changes that would make the build faster, ranked by predicted saving:\n"
		 "includes to drop, headers to precompile, templates to build once, and units to\n"
		 "split. The savings overlap, so do not add them up.\n",
	.flags = { flags },
};

struct options {
	enum printout_format format;
	size_t top, item; /* 0 if not given */
	bool evidence, skips_repeats;
};

static struct options parse(int argc, char **argv)
{
	struct options options = { 0 };

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;) {
		if (code == FLAG_TOP)
			options.top = (size_t)usage_number("--top", optarg, 1, INT32_MAX);
		else if (code == FLAG_ITEM)
			options.item = (size_t)usage_number("--item", optarg, 1, INT32_MAX);
		else if (code == FLAG_EVIDENCE)
			options.evidence = true;
		else if (!printout_format_by_name(optarg, &options.format) ||
			 !advice_printout_has_format(options.format))
			usage_error("--format takes text, json or markdown, not '%s'", optarg);
	}
	if (options.item > 0 && options.top > 0)
		usage_error("--item and --top do not go together");
	if (optind >= argc)
		usage_error("no file or directory was given");
	options.evidence |= options.item > 0;
	options.skips_repeats = options.top == 0 && !options.evidence;
	if (options.item > 0)
		options.top = 1;
	else if (options.top == 0)
		options.top = options.format == PRINTOUT_JSON ? SIZE_MAX : DEFAULT_TOP;
	return options;
}

int cmd_advise(int argc, char **argv)
{
	const struct options options = parse(argc, argv);
	struct trace *trace =
		print_load((const char *const *)argv + optind, (size_t)(argc - optind), NULL);
	struct advice *advice = advice_find(trace, message_progress("Weighing"));
	const size_t first = options.item > 0 ? options.item - 1 : 0;

	if (options.item > advice->count)
		message_die("there is no item %zu; the advice has %zu", options.item,
			    advice->count);

	const size_t count = MIN(options.top, advice->count);
	struct evidence *evidence = options.evidence
					    ? advice_explain(trace, advice, first, count,
							     message_progress("Explaining"))
					    : NULL;
	const struct advice_printout printout = {
		trace, advice, first, count, options.skips_repeats, evidence, print_width()
	};

	message_progress_end();
	advice_printout_write(&printout, options.format, stdout);
	fflush(stdout);
	print_warnings(trace);
	evidence_free(evidence, count);
	advice_free(advice);
	trace_free(trace);
	return EXIT_DONE;
}
