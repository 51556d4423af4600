#include "tui/record/record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tui/record/clang.h"
#include "tui/record/closing_summary.h"
#include "tui/record/destination.h"
#include "tui/record/gcc.h"
#include "tui/record/process.h"
#include "tui/record/untouched.h"

struct record_state {
	const struct record_options *options;
	struct workspace workspace;
	struct clang_setup clang;
};

static int prepare(struct record_state *state, char *const *argv)
{
	struct workspace *workspace = &state->workspace;

	if (workspace_open(workspace, WORKSPACE_PREFIX) == -1 ||
	    mkdir(workspace_path(workspace, JOB_TRACES), 0700) == -1)
		return -1;
	strings_add(&workspace->environment, "PTREC_OUT=%s", workspace_path(workspace, JOB_TRACES));
	/* A ccache hit runs no compiler, so there would be nothing to record. */
	strings_add(&workspace->environment, "CCACHE_DISABLE=1");
	if (gcc_prepare(workspace, argv, state->options->detail) == -1)
		return -1;
	return clang_prepare(&state->clang, workspace, argv, state->options->granularity_us);
}

static const char *likely_cause(const struct record_result *result,
				const struct collected *collected)
{
	if (result->notes.count > 0)
		return "see above";
	if (collect_probe_count(collected) > 0)
		return "the only compiles were trials, such as those of configure, or read no file";
	if (result->end.status != 0)
		return "the command failed before it compiled anything";
	return "no compiler was seen to compile a source file; if the build was up to date, clean "
	       "it first (out of reach are a container and a compile server)";
}

static void gather(struct record_state *state, struct record_result *result)
{
	struct workspace *workspace = &state->workspace;
	const char *scratch = workspace_path(workspace, "run.pt");
	struct jobs jobs = { 0 };

	jobs_read(&jobs, workspace_path(workspace, JOB_JOBS));

	struct collected *collected =
		collect_units(workspace_path(workspace, JOB_TRACES), &jobs, &result->notes);

	untouched_explain(workspace, &result->notes);
	clang_explain(&jobs, &result->notes);
	result->units = collect_unit_count(collected);
	if (result->units == 0)
		strings_add(&result->notes, "nothing was recorded, and %s was not written: %s",
			    state->options->output, likely_cause(result, collected));
	else
		result->error = destination_store(state->options, collected, scratch, &result->run);
	collect_free(collected);
	jobs_free(&jobs);
	if (result->units > 0 && result->error == NULL)
		closing_summary_add(scratch, &result->summary);
}

bool record_command(char *const *argv, const struct record_options *options,
		    struct record_result *result)
{
	struct record_state state = { .options = options };
	struct process_signals signals;

	*result = (struct record_result){ .error = destination_check_recording(options) };
	if (result->error != NULL)
		return false;
	process_hold_signals(&signals);
	if (prepare(&state, argv) == -1)
		result->error = xasprintf("cannot set up a temporary folder: %s", strerror(errno));
	else if (process_run(argv, &state.workspace.environment, options->log_fd, &signals,
			     &result->end) == -1)
		strings_add(&result->notes, "cannot run %s: %s", argv[0], strerror(errno));
	else
		gather(&state, result);
	clang_free(&state.clang);
	workspace_close(&state.workspace);
	process_release_signals(&signals, &result->end);
	return result->error == NULL;
}

void record_result_free(struct record_result *result)
{
	strings_free(&result->notes);
	strings_free(&result->summary);
	free(result->error);
}
