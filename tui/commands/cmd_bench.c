#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tui/commands/bench_rounds.h"
#include "tui/commands/cmd_diff.h"
#include "tui/commands/commands.h"
#include "tui/record/destination.h"
#include "tui/text/message.h"

#define MOST_RUNS 1000

enum {
	FLAG_RUNS = FLAG_LONG_ONLY,
	FLAG_WARMUP,
	FLAG_PREPARE,
	FLAG_DETAIL,
	FLAG_GRANULARITY,
	FLAG_SHOW_OUTPUT,
	FLAG_FAIL_OVER,
	FLAG_COMMON,
};

static const struct flag flags[] = {
	{ FLAG_RUNS, "runs", "N",
	  "record each command N times (default 6; up to 30 if --fail-over is unsure)" },
	{ FLAG_WARMUP, "warmup", "N",
	  "first run each command N times, and discard those runs (default 1)" },
	{ FLAG_PREPARE, "prepare", "COMMAND", "run this before every run, such as 'make clean'" },
	{ 'o', "output", "DIRECTORY", "write a.pt and b.pt here (default: the current one)" },
	{ FLAG_DETAIL, "detail", NULL, "also record GCC's own timers, at a higher cost" },
	{ FLAG_GRANULARITY, "granularity", "MICROSECONDS",
	  "let Clang drop shorter spans (default 0, which keeps all)" },
	{ FLAG_SHOW_OUTPUT, "show-output", NULL, "pass the commands' output on to standard error" },
	{ FLAG_FAIL_OVER, "fail-over", "PERCENT", FAIL_OVER_HELP },
	{ FLAG_COMMON, "common", NULL, COMMON_HELP },
	{ 0 },
};

static const struct usage usage = {
	.command = "bench",
	.synopsis = "[OPTION]... 'COMMAND A' 'COMMAND B'",
	.about = "Record two shell commands in turn, several times each, into a.pt and b.pt. Then\n"
		 "compare them as ptview diff does, with a verdict for each row.\n",
	.flags = { flags, query_options_flags },
};

struct bench_arguments {
	struct bench_rounds rounds;
	const char *folder;
	struct query_options options;
	struct diff_options diff;
};

static void take_flag(struct bench_arguments *arguments, int code, const char *argument)
{
	struct bench_rounds *rounds = &arguments->rounds;

	if (code == FLAG_RUNS)
		rounds->runs = (uint32_t)usage_number("--runs", argument, 1, MOST_RUNS);
	else if (code == FLAG_WARMUP)
		rounds->warm_ups = (uint32_t)usage_number("--warmup", argument, 0, MOST_RUNS);
	else if (code == FLAG_PREPARE)
		rounds->prepare = argument;
	else if (code == FLAG_DETAIL)
		rounds->detail = true;
	else if (code == FLAG_GRANULARITY)
		rounds->granularity_us =
			(uint32_t)usage_number("--granularity", argument, 0, INT32_MAX);
	else if (code == FLAG_SHOW_OUTPUT)
		rounds->show_output = true;
	else if (code == FLAG_FAIL_OVER)
		arguments->diff.limit = fail_over_parse(argument);
	else if (code == FLAG_COMMON)
		arguments->diff.common = true;
	else if (*argument == '\0')
		usage_error("--output needs the name of a directory");
	else
		arguments->folder = argument;
}

static void make_folders(const char *folder)
{
	char *path = xasprintf("%s/", folder);

	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (mkdir(path, 0777) == -1 && errno != EEXIST)
			message_die("%s: %s", path, strerror(errno));
	}
	free(path);
}

/* Checks the file now, so that the runs are not made in vain. */
static void add_output(struct strings *outputs, const char *folder, const char *name)
{
	strings_add(outputs, "%s%s%s", folder ? folder : "",
		    folder && !ends_with(folder, "/") ? "/" : "", name);

	const char *error = destination_check(outputs->items[outputs->count - 1]);

	if (error)
		message_die("%s", error);
}

static uint32_t more_runs(void *context, uint32_t runs)
{
	const struct bench_arguments *arguments = context;

	if (runs >= GATE_MOST_RUNS || !cmd_diff_is_unsure(&arguments->options, arguments->diff))
		return 0;
	message("%u runs leave it open whether B is over the limit: taking more, up to %d", runs,
		GATE_MOST_RUNS);
	return GATE_RUNS_STEP;
}

int cmd_bench(int argc, char **argv)
{
	struct bench_arguments arguments = { .rounds = { .warm_ups = 1, .context = &arguments },
					     .options = query_options_default() };
	struct query_options *options = &arguments.options;
	struct strings outputs = { 0 };

	for (int code; (code = usage_next(&usage, argc, argv)) != -1;)
		if (!query_options_take(options, code, optarg))
			take_flag(&arguments, code, optarg);
	if (argc - optind != 2)
		usage_error("two commands are needed, each in quotes");
	query_options_finish(options, argc, argv);
	cmd_diff_check(options, arguments.diff);
	if (arguments.rounds.runs == 0) {
		arguments.rounds.runs = GATE_RUNS_STEP;
		arguments.rounds.more_runs = arguments.diff.limit.set ? more_runs : NULL;
	}
	if (arguments.folder)
		make_folders(arguments.folder);
	add_output(&outputs, arguments.folder, "a.pt");
	add_output(&outputs, arguments.folder, "b.pt");
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		arguments.rounds.commands[side] = options->paths[side];
		arguments.rounds.outputs[side] = outputs.items[side];
	}
	options->paths = arguments.rounds.outputs;

	int status = bench_rounds_record(&arguments.rounds);

	if (status == EXIT_DONE)
		status = cmd_diff_show(options, arguments.diff);
	strings_free(&outputs);
	return status;
}
