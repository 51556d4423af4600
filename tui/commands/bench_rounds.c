#include "tui/commands/bench_rounds.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/monotonic.h"
#include "common/load/load.h"
#include "common/trace/save.h"
#include "tui/commands/commands.h"
#include "tui/record/record.h"
#include "tui/text/message.h"
#include "tui/text/number.h"

#define SHELL "/bin/sh"
#define LOG_TAIL_BYTES 2048
#define SIGNALLED 128

static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };
static volatile sig_atomic_t interrupt, preparing_pid;

/* Runs are kept apart from the user's tree, which --prepare may well clean. */
struct session {
	const struct rounds *rounds;
	char *folder;
	int log_fd;
	struct strings told; /* notes that every run would repeat */
};

static void on_interrupt(int signal)
{
	const int saved = errno;

	interrupt = signal;
	if (preparing_pid > 0)
		kill(preparing_pid, signal);
	errno = saved;
}

static void catch_interrupts(struct sigaction *before)
{
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		if (sigaction(interrupts[i], NULL, &before[i]) == 0 &&
		    before[i].sa_handler != SIG_IGN)
			sigaction(interrupts[i], &(struct sigaction){ .sa_handler = on_interrupt },
				  NULL);
}

static char *path_of_run(const struct session *session, enum side side, uint32_t run)
{
	return xasprintf("%s/%c%u.pt", session->folder, "ab"[side], run);
}

static void clear_log(const struct session *session)
{
	if (!session->rounds->show_output && ftruncate(session->log_fd, 0) == 0)
		lseek(session->log_fd, 0, SEEK_SET);
}

static void show_log_tail(const struct session *session)
{
	const off_t end = session->rounds->show_output ? 0 : lseek(session->log_fd, 0, SEEK_END);
	const uint64_t start = end > LOG_TAIL_BYTES ? (uint64_t)end - LOG_TAIL_BYTES : 0;
	char tail[LOG_TAIL_BYTES + 1] = "";
	char *rest = tail;

	if (end > 0)
		tail[file_read_at(session->log_fd, tail, LOG_TAIL_BYTES, start)] = '\0';
	if (start > 0 && strchr(tail, '\n'))
		strsep(&rest, "\n");
	for (const char *line; (line = strsep(&rest, "\n"));)
		if (*line)
			message("| %s", line);
}

static int run_shell(const char *command, int log_fd)
{
	char *const argv[] = { SHELL, "-c", (char *)command, NULL };
	posix_spawn_file_actions_t actions;
	pid_t pid;
	int status = 0;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_adddup2(&actions, log_fd, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, log_fd, STDERR_FILENO);

	const int failure = posix_spawn(&pid, SHELL, &actions, NULL, argv, environ);

	posix_spawn_file_actions_destroy(&actions);
	if (failure)
		return 127;
	preparing_pid = pid;
	while (waitpid(pid, &status, 0) == -1 && errno == EINTR)
		continue;
	preparing_pid = 0;
	return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool prepare(const struct session *session)
{
	if (!session->rounds->prepare)
		return true;
	clear_log(session);

	const int status = run_shell(session->rounds->prepare, session->log_fd);

	if (status != 0 && !interrupt) {
		show_log_tail(session);
		message("--prepare failed with status %d: %s", status, session->rounds->prepare);
	}
	return status == 0 && !interrupt;
}

/* A note about the run's own file is, to the user, about the side's output. */
static void tell_once(struct session *session, enum side side, const char *path, const char *note)
{
	const char *at = strstr(note, path);
	char *text = at ? xasprintf("%.*s%s%s", (int)(at - note), note,
				    session->rounds->outputs[side], at + strlen(path))
			: xstrdup(note);

	if (!strings_contain(&session->told, text))
		message("%s", text);
	strings_take(&session->told, text);
}

static bool check_result(struct session *session, enum side side, const char *path,
			 const struct record_result *result)
{
	const char *command = session->rounds->commands[side];

	if (result->interrupted && !interrupt)
		interrupt = result->signal != 0 ? result->signal : SIGINT;
	if (interrupt)
		return false;
	if (result->status != 0) {
		show_log_tail(session);
		message("command %c failed with status %d: %s", "AB"[side], result -> status,
			command);
		return false;
	}
	for (size_t i = 0; i < result->notes.count; i++)
		tell_once(session, side, path, result->notes.items[i]);
	if (result->error)
		message("%s", result->error);
	else if (result->units == 0)
		message("command %c compiled nothing that could be recorded: %s%s", "AB"[side],
			command,
			session -> rounds
			-> prepare ? "" : " (if it was up to date, try --prepare 'make clean')");
	return !result->error && result->units > 0;
}

static bool record_run(struct session *session, enum side side, uint32_t run)
{
	char *const argv[] = { SHELL, "-c", (char *)session->rounds->commands[side], NULL };

	if (interrupt || !prepare(session))
		return false;

	char *path = path_of_run(session, side, run);
	const struct record_options options = { .output = path,
						.granularity_us = session->rounds->granularity_us,
						.log_fd = session->log_fd };
	struct record_result result;

	clear_log(session);
	record_command(argv, &options, &result);

	const bool recorded = check_result(session, side, path, &result);

	record_result_free(&result);
	free(path);
	return recorded;
}

static void tell_progress(const struct rounds *rounds, uint32_t round, int64_t started)
{
	const bool warming = round < rounds->warm_ups;
	const int64_t left = round == 0 ? 0
					: (monotonic_ns() - started) / round *
						  (rounds->warm_ups + rounds->runs - round);

	message("%s %u of %u%s%s%s", warming ? "warm-up" : "run",
		1 + (warming ? round : round - rounds->warm_ups),
		warming ? rounds->warm_ups : rounds->runs, left ? ", about " : "",
		left ? number_duration(left).text : "", left ? " left" : "");
}

/* Returns how many rounds of runs are complete. A warm-up's file is replaced by the first run's. */
static uint32_t record_all(struct session *session)
{
	const struct rounds *rounds = session->rounds;
	const int64_t started = monotonic_ns();

	for (uint32_t round = 0; round < rounds->warm_ups + rounds->runs; round++) {
		const uint32_t run = round < rounds->warm_ups ? 0 : round - rounds->warm_ups;

		tell_progress(rounds, round, started);
		if (!record_run(session, SIDE_A, run) || !record_run(session, SIDE_B, run))
			return run;
	}
	return rounds->runs;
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
	for (size_t i = 0; i < trace_warnings(trace)->count; i++) {
		const char *warning = trace_warnings(trace)->items[i];
		char *text =
			xasprintf("run %u%s", run + 1,
				  starts_with(warning, path) ? warning + strlen(path) : warning);

		save_warning(save, text);
		free(text);
	}
	trace_free(trace);
	return true;
}

static bool save_side(const struct session *session, enum side side, uint32_t runs)
{
	const char *output = session->rounds->outputs[side];
	struct save *save = save_begin(output);

	for (uint32_t run = 0; save && run < runs; run++) {
		char *path = path_of_run(session, side, run);
		const bool saved = save_run(save, path, run);

		free(path);
		if (!saved) {
			save_abandon(save);
			return false;
		}
	}
	if (save && save_commit(save) == 0)
		return true;
	message("%s: %s", output, strerror(errno));
	return false;
}

static void begin_session(struct session *session)
{
	session->log_fd = session->rounds->show_output ? STDERR_FILENO : file_open_temporary();
	session->folder = xasprintf("%s/ptview-bench-XXXXXX", file_temporary_folder());
	if (session->log_fd == -1 || !mkdtemp(session->folder))
		message_die("%s: %s", file_temporary_folder(), strerror(errno));
}

static void end_session(struct session *session)
{
	for (uint32_t run = 0; run < session->rounds->runs; run++) {
		for (enum side side = SIDE_A; side <= SIDE_B; side++) {
			char *path = path_of_run(session, side, run);

			unlink(path);
			free(path);
		}
	}
	rmdir(session->folder);
	free(session->folder);
	strings_free(&session->told);
	if (!session->rounds->show_output)
		close(session->log_fd);
}

int rounds_record(const struct rounds *rounds)
{
	struct session session = { .rounds = rounds };
	struct sigaction before[COUNT_OF(interrupts)];

	catch_interrupts(before);
	begin_session(&session);

	const uint32_t runs = record_all(&session);
	const bool saved =
		runs > 0 && save_side(&session, SIDE_A, runs) && save_side(&session, SIDE_B, runs);

	if (saved)
		message("wrote %u run%s each to %s and %s", runs, runs == 1 ? "" : "s",
			rounds->outputs[SIDE_A], rounds->outputs[SIDE_B]);
	else if (interrupt && runs == 0)
		message("interrupted before a run of both commands: nothing was written");
	end_session(&session);
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		sigaction(interrupts[i], &before[i], NULL);
	if (interrupt)
		return SIGNALLED + interrupt;
	return saved && runs == rounds->runs ? EXIT_DONE : EXIT_TROUBLE;
}
