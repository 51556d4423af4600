#include "tui/record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/monotonic.h"

/* As in the shell. */
enum {
	STATUS_CANNOT_RUN = 126,
	STATUS_NOT_FOUND = 127,
};

static bool asks_to_stop(int signal_number)
{
	return signal_number != SIGCHLD && signal_number != SIGUSR1 && signal_number != SIGUSR2;
}

void process_hold_signals(struct process_signals *signals)
{
	static const int passed_on[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2 };
	struct sigaction action;

	sigemptyset(&signals->held);
	sigaddset(&signals->held, SIGCHLD);
	for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
		if (sigaction(passed_on[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(&signals->held, passed_on[i]);
	}
	/* If SIGCHLD were ignored, there would be no status to wait for. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &signals->child_before);
	sigprocmask(SIG_BLOCK, &signals->held, &signals->mask_before);
}

static void restore_signals(const struct process_signals *signals)
{
	sigaction(SIGCHLD, &signals->child_before, NULL);
	sigprocmask(SIG_SETMASK, &signals->mask_before, NULL);
}

void process_release_signals(const struct process_signals *signals, struct process_end *end)
{
	int pending;

	while ((pending = sigtimedwait(&signals->held, NULL, &(struct timespec){ 0 })) > 0)
		if (asks_to_stop(pending))
			end->interrupt = pending;
	restore_signals(signals);
}

/* Runs in the child. If exec fails, errno goes to `error_pipe`; if not, exec closes the pipe. */
static _Noreturn void become_command(char *const *argv, const struct strings *environment,
				     int log_fd, int error_pipe)
{
	for (size_t i = 0; i < environment->count; i++)
		putenv(environment->items[i]);
	if (log_fd != 0) {
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
		dup2(log_fd, STDOUT_FILENO);
		dup2(log_fd, STDERR_FILENO);
	}
	execvp(argv[0], argv);

	const int cause = errno;

	file_write_all(error_pipe, &cause, sizeof(cause));
	_exit(STATUS_CANNOT_RUN);
}

/* Returns the child, or -1 and errno. */
static pid_t start_command(char *const *argv, const struct strings *environment, int log_fd,
			   const struct process_signals *signals)
{
	int error_pipe[2];

	if (pipe2(error_pipe, O_CLOEXEC) == -1)
		return -1;
	fflush(NULL);

	pid_t child = fork();
	int cause = errno;

	if (child == 0) {
		restore_signals(signals);
		become_command(argv, environment, log_fd, error_pipe[1]);
	}
	close(error_pipe[1]);
	if (child != -1 && read(error_pipe[0], &cause, sizeof(cause)) == sizeof(cause)) {
		waitpid(child, NULL, 0);
		child = -1;
	}
	close(error_pipe[0]);
	errno = cause;
	return child;
}

/* It stays a zombie, so that the watcher can take its last reading. */
static bool has_ended(pid_t child)
{
	siginfo_t ended = { 0 };

	return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == -1 ||
	       ended.si_pid != 0;
}

static int wait_for_command(pid_t child, const struct process_signals *signals,
			    struct watcher *watcher, struct process_end *end)
{
	const int pending = watcher != NULL ? signalfd(-1, &signals->held, SFD_CLOEXEC) : -1;
	int status = 0;
	siginfo_t signal;

	while (!has_ended(child)) {
		if (pending != -1)
			watcher_wait(watcher, pending);
		if (sigwaitinfo(&signals->held, &signal) == -1 || signal.si_signo == SIGCHLD)
			continue;
		if (asks_to_stop(signal.si_signo))
			end->interrupt = signal.si_signo;
		/* A signal from the terminal, such as Ctrl-C, has already reached the command. */
		if (signal.si_code != SI_KERNEL || signal.si_signo == SIGHUP)
			kill(child, signal.si_signo);
	}
	if (pending != -1)
		close(pending);
	if (watcher != NULL)
		watcher_end(watcher);
	wait4(child, &status, 0, &end->usage);
	return status;
}

int process_run(char *const *argv, const struct strings *environment, int log_fd,
		const struct process_signals *signals, struct watcher *watcher,
		struct process_end *end)
{
	const int64_t began = monotonic_ns();
	const pid_t child = start_command(argv, environment, log_fd, signals);

	if (child == -1) {
		end->status = errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
		return -1;
	}
	if (watcher != NULL)
		watcher_begin(watcher, child, argv, began);

	const int status = wait_for_command(child, signals, watcher, end);

	end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	end->status = end->signal != 0 ? PROCESS_SIGNALLED + end->signal : WEXITSTATUS(status);
	return 0;
}
