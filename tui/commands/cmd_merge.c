#include <errno.h>
#include <string.h>

#include "common/base/strings.h"
#include "common/trace/save.h"
#include "tui/commands/commands.h"
#include "tui/commands/print.h"
#include "tui/record/destination.h"
#include "tui/text/message.h"

static const struct flag flags[] = {
	{ 'o', "output", "FILE",
	  "the trace to write; an old one is replaced only when the new one is complete" },
	{ 0 },
};

static const struct usage usage = {
	.command = "merge",
	.synopsis = "-o FILE PATH...",
	.about = "Convert and join traces, compilers' reports and directories of them into one\n"
		 "compressed trace, with no figure changed.\n",
	.flags = { flags },
};

static void write_trace(struct trace *trace, const char *output)
{
	struct save *save = save_begin(output);

	if (save == NULL)
		message_die("%s: %s", output, strerror(errno));
	save_mark_merged(save);
	save_trace(save, trace, message_progress("Writing"));
	message_progress_end();
	if (save_commit(save) == -1)
		message_die("%s: %s", output, strerror(errno));
	print_warnings(trace);
}

/* "merge -o *.json" would overwrite the first input. A name that ends in .pt is no such slip. */
static void spare_other_files(const char *output)
{
	const char *error = ends_with(output, ".pt") ? NULL : destination_check(output);

	if (error != NULL)
		message_die("%s", error);
}

int cmd_merge(int argc, char **argv)
{
	const char *output = NULL;

	while (usage_next(&usage, argc, argv) != -1)
		output = optarg;
	if (output == NULL || *output == '\0' || strcmp(output, "-") == 0)
		usage_error("-o must name the file to write");
	if (optind >= argc)
		usage_error("no file or directory was given");
	spare_other_files(output);

	const struct load_options how = { .except = output, .to_save = true };
	struct trace *trace =
		print_load((const char *const *)argv + optind, (size_t)(argc - optind), &how);

	write_trace(trace, output);
	trace_free(trace);
	return EXIT_DONE;
}
