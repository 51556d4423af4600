#include "tui/commands/bench_rounds.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/monotonic.h"
#include "common/load/load.h"
#include "common/trace/builds.h"
#include "common/trace/save.h"
#include "tui/commands/commands.h"
#include "tui/record/base/workspace.h"
#include "tui/record/record.h"
#include "tui/text/describe.h"
#include "tui/text/message.h"
#include "tui/text/number.h"

#define SHELL "/bin/sh"
#define LOG_TAIL_BYTES 2048

static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };
static volatile sig_atomic_t interrupt;

struct bench_state {
	const struct bench_rounds *rounds;
	struct workspace workspace; /* holds the runs, where --prepare cannot clean them away */
	int log_fd;
	uint32_t runs;	      /* wanted so far */
	uint32_t rounds_done; /* with the warm-ups */
	int64_t started;
	struct strings told; /* notes already printed, as every run repeats them */
};

static void on_interrupt(int signal)
{
	interrupt = signal;
}

static void catch_interrupts(struct sigaction *before)
{
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		if (sigaction(interrupts[i], NULL, &before[i]) == 0 &&
		    before[i].sa_handler != SIG_IGN)
			sigaction(interrupts[i], &(struct sigaction){ .sa_handler = on_interrupt },
				  NULL);
}

static const char *path_of_run(struct bench_state *state, enum side side, uint32_t run)
{
	return workspace_path(&state->workspace, "%c%u.pt", "ab"[side], run);
}

static void clear_log(const struct bench_state *state)
{
	if (!state->rounds->show_output && ftruncate(state->log_fd, 0) == 0)
		lseek(state->log_fd, 0, SEEK_SET);
}

static void show_log_tail(const struct bench_state *state)
{
	const off_t end = state->rounds->show_output ? 0 : lseek(state->log_fd, 0, SEEK_END);
	const uint64_t start = end > LOG_TAIL_BYTES ? (uint64_t)end - LOG_TAIL_BYTES : 0;
	char tail[LOG_TAIL_BYTES + 1] = "";
	char *rest = tail;

	if (end > 0)
		tail[file_read_at(state->log_fd, tail, LOG_TAIL_BYTES, start)] = '\0';
	if (start > 0 && strchr(tail, '\n'))
		strsep(&rest, "\n");
	for (const char *line; (line = strsep(&rest, "\n"));)
		if (*line)
			message("| %s", line);
}

/* Says why not, unless the cause is an interrupt. */
static bool succeeded(const struct bench_state *state, const struct process_end *end,
		      const char *what, const char *command)
{
	if (!interrupt)
		interrupt = end->interrupt;
	if (end->status != 0 && !interrupt) {
		show_log_tail(state);
		message("%s failed with status %d: %s", what, end->status, command);
	}
	return end->status == 0 && !interrupt;
}

static bool prepare(const struct bench_state *state)
{
	char *const argv[] = { SHELL, "-c", (char *)state->rounds->prepare, NULL };
	struct process_signals signals;
	struct process_end end = { 0 };

	if (!state->rounds->prepare)
		return true;
	clear_log(state);
	process_hold_signals(&signals);
	process_run(argv, &(struct strings){ 0 }, state->log_fd, &signals, NULL, &end);
	process_release_signals(&signals, &end);
	return succeeded(state, &end, "--prepare", state->rounds->prepare);
}

/* Where a note names the run's temporary file, the user sees a.pt or b.pt instead. */
static void tell_once(struct bench_state *state, enum side side, const char *path, const char *note)
{
	const char *at = strstr(note, path);
	char *text = at ? xasprintf("%.*s%s%s", (int)(at - note), note,
				    state->rounds->outputs[side], at + strlen(path))
			: xstrdup(note);

	if (!strings_contain(&state->told, text))
		message("%s", text);
	strings_take(&state->told, text);
}

static bool check_result(struct bench_state *state, enum side side, const char *path,
			 const struct record_result *result)
{
	const char *command = state->rounds->commands[side];
	const char *what = side == SIDE_A ? "command A" : "command B";
	const char *advice =
		state->rounds->prepare ? "" : " (if it was up to date, try --prepare 'make clean')";

	if (!succeeded(state, &result->end, what, command))
		return false;
	for (size_t i = 0; i < result->notes.count; i++)
		tell_once(state, side, path, result->notes.items[i]);
	if (result->error)
		message("%s", result->error);
	else if (result->units == 0)
		message("%s compiled nothing that could be recorded: %s%s", what, command, advice);
	return !result->error && result->units > 0;
}

static bool record_run(struct bench_state *state, enum side side, uint32_t run)
{
	char *const argv[] = { SHELL, "-c", (char *)state->rounds->commands[side], NULL };

	if (interrupt || !prepare(state))
		return false;

	const char *path = path_of_run(state, side, run);
	const struct record_options options = { .output = path,
						.granularity_us = state->rounds->granularity_us,
						.detail = state->rounds->detail,
						.log_fd = state->log_fd };
	struct record_result result;

	clear_log(state);
	record_command(argv, &options, &result);

	const bool recorded = check_result(state, side, path, &result);

	record_result_free(&result);
	return recorded;
}

static void tell_progress(const struct bench_state *state)
{
	const uint32_t round = state->rounds_done, warm_ups = state->rounds->warm_ups;
	const bool warming = round < warm_ups;
	const int64_t left = round == 0 ? 0
					: (monotonic_ns() - state->started) / round *
						  (warm_ups + state->runs - round);

	message("%s %u of %u%s%s%s", warming ? "warm-up" : "run",
		1 + (warming ? round : round - warm_ups), warming ? warm_ups : state->runs,
		left ? ", about " : "", left ? number_duration(left).text : "",
		left ? " left" : "");
}

/* Returns how many rounds of runs are complete. A warm-up's file is replaced by the first run's. */
static uint32_t record_wanted(struct bench_state *state)
{
	const uint32_t warm_ups = state->rounds->warm_ups;

	for (; state->rounds_done < warm_ups + state->runs; state->rounds_done++) {
		const uint32_t run =
			state->rounds_done < warm_ups ? 0 : state->rounds_done - warm_ups;

		tell_progress(state);
		if (!record_run(state, SIDE_A, run) || !record_run(state, SIDE_B, run))
			return run;
	}
	return state->runs;
}

static bool save_run(struct save *save, const char *path, uint32_t run)
{
	char *error = NULL;
	struct trace *trace = load_trace(&path, 1, NULL, &error);

	if (!trace) {
		message("%s", error);
		free(error);
		return false;
	}
	for (size_t i = 0; i < trace_unit_count(trace); i++)
		save_unit(save, trace, i, &(struct unit_edit){ .run = run });
	for (size_t i = 0; i < builds_count(trace); i++)
		save_build(save, builds_at(trace, i), run);

	struct warnings warnings = trace_list_losses(trace);

	for (size_t i = 0; i < warnings.count; i++) {
		free(warnings.items[i].about);
		warnings.items[i].about = xasprintf("run %u", run + 1);
	}
	save_warnings(save, &warnings);
	warnings_free(&warnings);
	trace_free(trace);
	return true;
}

static bool save_side(struct bench_state *state, enum side side, uint32_t runs)
{
	const char *output = state->rounds->outputs[side];
	struct save *save = save_begin(output);

	for (uint32_t run = 0; save && run < runs; run++) {
		if (!save_run(save, path_of_run(state, side, run), run)) {
			save_abandon(save);
			return false;
		}
	}
	if (save && save_commit(save) == 0)
		return true;
	message("%s: %s", output, strerror(errno));
	return false;
}

static bool wants_more(struct bench_state *state)
{
	const struct bench_rounds *rounds = state->rounds;
	const uint32_t more =
		rounds->more_runs ? rounds->more_runs(rounds->context, state->runs) : 0;

	state->runs += more;
	return more > 0;
}

int bench_rounds_record(const struct bench_rounds *rounds)
{
	struct bench_state state = { .rounds = rounds,
				     .runs = rounds->runs,
				     .started = monotonic_ns() };
	struct sigaction before[COUNT_OF(interrupts)];

	catch_interrupts(before);
	state.log_fd = rounds->show_output ? STDERR_FILENO : file_open_temporary();
	if (state.log_fd == -1 || workspace_open(&state.workspace, "/ptview-bench.") == -1)
		message_die("%s: %s", file_temporary_folder(), strerror(errno));

	uint32_t runs;
	bool saved;

	do {
		runs = record_wanted(&state);
		saved = runs > 0 && save_side(&state, SIDE_A, runs) &&
			save_side(&state, SIDE_B, runs);
	} while (saved && runs == state.runs && !interrupt && wants_more(&state));
	if (saved)
		message("wrote %u run%s each to %s and %s", runs, describe_plural(runs),
			rounds->outputs[SIDE_A], rounds->outputs[SIDE_B]);
	else if (interrupt && runs == 0)
		message("interrupted before a run of both commands: nothing was written");
	workspace_close(&state.workspace);
	strings_free(&state.told);
	if (!rounds->show_output)
		close(state.log_fd);
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		sigaction(interrupts[i], &before[i], NULL);
	if (interrupt)
		return PROCESS_SIGNALLED + interrupt;
	return saved && runs == state.runs ? EXIT_DONE : EXIT_TROUBLE;
}
