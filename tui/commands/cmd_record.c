#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "tui/commands/commands.h"
#include "tui/commands/usage.h"
#include "tui/record/record.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/text/number.h"

enum {
	FLAG_APPEND = FLAG_LONG_ONLY,
	FLAG_DETAIL,
	FLAG_GRANULARITY,
};

static const struct flag flags[] = {
	{ 'o', "output", "FILE", "write the trace to FILE (default trace.pt)" },
	{ FLAG_APPEND, "append", NULL, "add a run to the file instead of replacing it" },
	{ FLAG_DETAIL, "detail", NULL, "also record GCC's own timers, at a higher cost" },
	{ FLAG_GRANULARITY, "granularity", "MICROSECONDS",
	  "let Clang drop shorter spans (default 0, which keeps all)" },
	{ 'q', "quiet", NULL, "print warnings only, with no summary" },
	{ 0 },
};

static const struct usage usage = {
	.command = "record",
	.synopsis = "[OPTION]... -- COMMAND...",
	.about = "Run a build unchanged, and record in one trace its processes, and each compile\n"
		 "by GCC, Clang, lld or a program linked with libptrec. The exit status is the\n"
		 "command's.\n",
	.flags = { flags },
	.runs_command = true,
};

static void summarise(const struct record_options *options, const struct record_result *result)
{
	char *what = result->units == 0
			     ? xstrdup("the build's steps")
			     : xasprintf("%s unit%s", number_count((int64_t)result->units).text,
					 describe_plural(result->units));

	if (options->append)
		message("recorded %s as run %" PRIu32 " of %s", what, result->run + 1,
			options->output);
	else
		message("recorded %s in %s", what, options->output);
	free(what);
	for (size_t i = 0; i < result->summary.count; i++)
		fprintf(stderr, "%s\n", result->summary.items[i]);
}

/* Dies of the command's signal: a shell stops a loop for that, but not for an exit status. */
static void end_by(int signal_number)
{
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	signal(signal_number, SIG_DFL);
	raise(signal_number);
}

int cmd_record(int argc, char **argv)
{
	struct record_options options = { .output = "trace.pt", .summarise = true };
	struct record_result result;

	for (int flag; (flag = usage_next(&usage, argc, argv)) != -1;) {
		if (flag == 'o')
			options.output = optarg;
		else if (flag == 'q')
			options.summarise = false;
		else if (flag == FLAG_APPEND)
			options.append = true;
		else if (flag == FLAG_DETAIL)
			options.detail = true;
		else if (flag == FLAG_GRANULARITY)
			options.granularity_us =
				(uint32_t)usage_number("--granularity", optarg, 0, INT32_MAX);
	}
	if (optind == argc)
		usage_error("record needs a command, as in: ptview record -- make");
	if (options.output[0] == '\0')
		usage_error("-o needs the name of a file");

	const bool written = record_command(argv + optind, &options, &result);
	const int status = !written && result.end.status == 0 ? EXIT_TROUBLE : result.end.status;

	for (size_t i = 0; i < result.notes.count; i++)
		message("%s", result.notes.items[i]);
	if (!written)
		message("%s", result.error);
	else if (result.stored && options.summarise)
		summarise(&options, &result);
	record_result_free(&result);
	if (result.end.signal != 0)
		end_by(result.end.signal);
	return status;
}
