#include "tui/record/record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tui/record/clang.h"
#include "tui/record/closing_summary.h"
#include "tui/record/destination.h"
#include "tui/record/gcc.h"
#include "tui/record/process.h"

struct recording {
	const struct record_options *options;
	struct workspace workspace;
	struct clang_reach clang;
};

static int prepare(struct recording *recording, char *const *argv)
{
	struct workspace *workspace = &recording->workspace;

	if (workspace_open(workspace) == -1)
		return -1;
	strings_add(&workspace->environment, "PTREC_OUT=%s", workspace_path(workspace, JOB_TRACES));
	/* A hit in the cache runs no compiler, and so leaves nothing to record. */
	strings_add(&workspace->environment, "CCACHE_DISABLE=1");
	if (gcc_prepare(workspace) == -1)
		return -1;
	return clang_prepare(&recording->clang, workspace, argv,
			     recording->options->granularity_us);
}

static const char *likely_cause(const struct record_result *result, const struct harvest *harvest)
{
	if (result->notes.count > 0)
		return "see above";
	if (harvest_probe_count(harvest) > 0)
		return "the only compiles were trials, such as those of configure, or read no file";
	if (result->status != 0)
		return "the command failed before it compiled anything";
	return "no compiler was seen to compile a source file; if the build was up to date, clean "
	       "it first (out of reach are a container, a compile server, and a GCC moved from its "
	       "own prefix)";
}

static void gather(struct recording *recording, struct record_result *result)
{
	struct workspace *workspace = &recording->workspace;
	const char *scratch = workspace_path(workspace, "run.pt");
	struct jobs jobs = { 0 };

	jobs_read(&jobs, workspace_path(workspace, JOB_JOBS));

	struct harvest *harvest =
		harvest_gather(workspace_path(workspace, JOB_TRACES), &jobs, &result->notes);

	gcc_explain(workspace, &result->notes);
	clang_explain(&recording->clang, workspace, &jobs, &result->notes);
	result->units = harvest_unit_count(harvest);
	if (result->units == 0)
		strings_add(&result->notes, "nothing was recorded, and %s was not written: %s",
			    recording->options->output, likely_cause(result, harvest));
	else
		result->error =
			destination_store(recording->options, harvest, scratch, &result->run);
	harvest_free(harvest);
	jobs_free(&jobs);
	if (result->units > 0 && result->error == NULL)
		costs_list(scratch, &result->costs);
}

bool record_command(char *const *argv, const struct record_options *options,
		    struct record_result *result)
{
	struct recording recording = { .options = options };
	struct held_signals signals;

	*result = (struct record_result){ .error = destination_check(options) };
	if (result->error != NULL)
		return false;
	process_hold_signals(&signals);
	if (prepare(&recording, argv) == -1)
		result->error = xasprintf("cannot set up a temporary folder: %s", strerror(errno));
	else if (process_run(argv, &recording.workspace.environment, options->log_fd, &signals,
			     result))
		gather(&recording, result);
	clang_free(&recording.clang);
	workspace_close(&recording.workspace);
	result->interrupted |= process_release_signals(&signals);
	return result->error == NULL;
}

void record_result_free(struct record_result *result)
{
	strings_free(&result->notes);
	strings_free(&result->costs);
	free(result->error);
}
