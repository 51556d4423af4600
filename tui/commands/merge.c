#include <errno.h>
#include <signal.h>
#include <string.h>

#include "common/model/save.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/output/message.h"

static const struct flag flags[] = {
	{ 'o', "output", "FILE", "the trace to write; it is replaced only once it is whole" },
	{ 0 },
};

static const struct usage usage = {
	.command = "merge",
	.synopsis = "-o FILE PATH...",
	.about = "Convert and join traces, compilers' reports and folders of them into one\n"
		 "compressed trace, with no figure changed.\n",
	.flags = { flags },
};

static volatile sig_atomic_t stop_signal;

static void note_stop(int signal_number)
{
	stop_signal = signal_number;
}

/* So that the temporary file can be removed first. */
static void defer_stop_signals(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP };

	for (size_t i = 0; i < COUNT_OF(signals); i++)
		if (signal(signals[i], note_stop) == SIG_IGN)
			signal(signals[i], SIG_IGN);
}

static bool tick(void *context, size_t done, size_t total)
{
	(void)context;
	const struct progress *shown = message_progress("Writing");

	return stop_signal == 0 && (shown == NULL || shown->tick(shown->context, done, total));
}

static void write_trace(struct trace *trace, const char *output)
{
	const struct progress progress = { .tick = tick };

	defer_stop_signals();

	struct save *save = save_begin(output);

	if (save == NULL)
		message_die("%s: %s", output, strerror(errno));

	const bool whole = save_trace(save, trace, &progress);

	message_progress_end();
	if (!whole || stop_signal != 0) {
		save_abandon(save);
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
		message_die("interrupted");
	}
	print_warnings(trace);
	if (save_commit(save) == -1)
		message_die("%s: %s", output, strerror(errno));
}

int merge_main(int argc, char **argv)
{
	const char *output = NULL;

	while (usage_next(&usage, argc, argv) != -1)
		output = optarg;
	if (output == NULL || *output == '\0' || strcmp(output, "-") == 0)
		usage_error("-o must name the file to write");
	if (optind >= argc)
		usage_error("no file or folder was given");

	const struct load_options how = { .except = output };
	struct trace *trace =
		print_load((const char *const *)argv + optind, (size_t)(argc - optind), &how);

	write_trace(trace, output);
	trace_free(trace);
	return EXIT_DONE;
}
