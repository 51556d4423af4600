#include "tui/record/record.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/load/recording_link.h"
#include "common/trace/builds.h"
#include "tui/record/base/source_names.h"
#include "tui/record/closing_summary.h"
#include "tui/record/compilers/clang.h"
#include "tui/record/compilers/gcc.h"
#include "tui/record/destination.h"
#include "tui/record/obstacle.h"
#include "tui/record/process.h"
#include "tui/record/watch/live_steps.h"

#define REPORT_EVERY_NS 250000000 /* twice as often as a viewer looks */

struct record_state {
	const struct record_options *options;
	struct workspace workspace;
	struct clang_setup clang;
	struct watcher *watcher;
	struct recording_link link;
	struct live_steps *live; /* NULL until the first report */
	int64_t next_report;
	bool was_full; /* the workspace, at any time */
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

static void on_program(void *context, uint32_t index)
{
	struct record_state *state = context;

	obstacle_find(watcher_set(state->watcher), index, &state->workspace, state->clang.obstacle);
}

static void on_tick(void *context, int64_t now)
{
	struct record_state *state = context;

	if (now < state->next_report)
		return;
	state->next_report = now + REPORT_EVERY_NS;
	state->was_full |= workspace_is_full(&state->workspace);
	if (state->live == NULL)
		state->live = live_steps_new(workspace_path(&state->workspace, RECORDING_STEPS));
	live_steps_write(state->live, watcher_set(state->watcher)->build, now);
}

static void begin_watching(struct record_state *state)
{
	struct workspace *workspace = &state->workspace;
	struct timespec now;
	char started[sizeof("2026-12-25T17:00:00.000Z")];
	struct tm parts;

	state->watcher =
		watcher_new(&(struct watcher_options){ .marker = workspace->environment.items[0],
						       .on_program = on_program,
						       .on_tick = on_tick,
						       .context = state });

	struct build *build = watcher_set(state->watcher)->build;
	char *output = source_names_absolute(build->directory, state->options->output);

	/* With milliseconds, so that a history can put quick builds in order. */
	clock_gettime(CLOCK_REALTIME, &now);

	const size_t length = strftime(started, sizeof(started), "%Y-%m-%dT%H:%M:%S",
				       gmtime_r(&now.tv_sec, &parts));

	snprintf(started + length, sizeof(started) - length, ".%03uZ",
		 (unsigned)(now.tv_nsec / 1000000) % 1000);
	build->started = build_text(build, slice_of(started));
	arc4random_buf(&build->id, sizeof(build->id));
	build->id |= 1;
	state->link = recording_link_make(state->options->output, workspace->folder);
	if (symlink(output, workspace_path(workspace, OBSTACLE_OUTPUT_LINK)) == -1)
		state->was_full |= errno == ENOSPC;
	free(output);
}

static bool has_trial(const struct build *build)
{
	for (uint32_t i = 0; i < build->step_count; i++)
		if (build->steps[i].trial)
			return true;
	return false;
}

static const char *likely_cause(const struct record_result *result,
				const struct collected *collected, const struct build *build)
{
	if (result->notes.count > 0)
		return "see above";
	if (collect_probe_count(collected) > 0 || has_trial(build))
		return "the only compiles were trials, such as those of configure, or read no file";
	if (result->end.status != 0)
		return "the command failed before it compiled anything";
	return "no GCC or Clang was seen to compile a source file; if the build was up to date, "
	       "clean it first (out of reach are a container and a compile server)";
}

/* Every note is saved with the trace too, and shown whenever that is opened. */
static void explain(struct record_state *state, const struct jobs *jobs,
		    struct collected *collected, struct record_result *result)
{
	struct workspace *workspace = &state->workspace;
	struct watched_set *set = watcher_set(state->watcher);
	struct warnings *warnings = collect_warnings(collected);
	struct untouched_list untouched = { 0 };
	struct strings notes = { 0 };

	clang_explain(jobs, &notes);
	if (state->was_full)
		strings_add(&notes,
			    "the disk of %.*s was full, so only what fitted was recorded; "
			    "set TMPDIR to a directory with more room",
			    (int)(strrchr(workspace->folder, '/') - workspace->folder),
			    workspace->folder);
	untouched_read(&untouched, workspace->folder);
	collect_join(collected, set, &result->end.usage, &untouched,
		     state->was_full ? "the temporary directory was full; set TMPDIR to another"
				     : "ptview did not reach that compiler; compile with "
				       "-ftime-report or -ftime-trace, and open what that writes");
	for (size_t i = 0; i < warnings->count; i++)
		strings_take(&result->notes, warning_line(&warnings->items[i]));
	for (size_t i = 0; i < notes.count; i++) {
		warnings_add(warnings, "while recording", "%s", notes.items[i]);
		strings_add(&result->notes, "%s", notes.items[i]);
	}
	/* Before the build has its status, which the caller sees for itself. */
	builds_describe_trouble(set->build, &result->notes);
	set->build->status = result->end.status;
	untouched_free(&untouched);
	strings_free(&notes);
}

/* By way of memory, as the workspace may be full, and the output may be a pipe. */
static void store(const struct record_options *options, struct collected *collected,
		  struct record_result *result)
{
	const int scratch = memfd_create("trace", MFD_CLOEXEC);
	char *path = xasprintf("/proc/self/fd/%d", scratch);

	result->error = destination_store(options, collected, scratch, &result->run);
	result->stored = result->error == NULL;
	if (result->stored && options->summarise)
		closing_summary_add(path, &result->summary);
	free(path);
	close(scratch);
}

static void gather(struct record_state *state, struct record_result *result)
{
	struct workspace *workspace = &state->workspace;
	const char *output = state->options->output;
	struct jobs jobs = { 0 };

	state->was_full |= workspace_is_full(workspace);
	jobs_read(&jobs, workspace_path(workspace, JOB_JOBS));

	struct collected *collected = collect_units(workspace_path(workspace, JOB_TRACES), &jobs);

	explain(state, &jobs, collected, result);
	result->units = collect_unit_count(collected);

	const char *cause = likely_cause(result, collected, watcher_set(state->watcher)->build);

	if (result->units == 0 && destination_has_units(output)) {
		strings_add(&result->notes, "nothing was recorded, and %s was not written: %s",
			    output, cause);
		strings_add(&result->notes, "to keep the steps of a build that has no unit, choose "
					    "another output with -o");
	} else {
		if (result->units == 0)
			strings_add(&result->notes,
				    "nothing was recorded but the build's steps: %s", cause);
		store(state->options, collected, result);
	}
	collect_free(collected);
	jobs_free(&jobs);
}

static void run(struct record_state *state, char *const *argv,
		const struct process_signals *signals, struct record_result *result)
{
	begin_watching(state);
	if (process_run(argv, &state->workspace.environment, state->options->log_fd, signals,
			state->watcher, &result->end) == -1)
		strings_add(&result->notes, "cannot run %s: %s", argv[0], strerror(errno));
	else
		gather(state, result);
	recording_link_remove(&state->link);
	live_steps_free(state->live);
	watcher_free(state->watcher);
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
		result->error =
			xasprintf("cannot set up a temporary directory: %s", strerror(errno));
	else
		run(&state, argv, &signals, result);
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
