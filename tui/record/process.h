/* Runs a command of the user's. */
#ifndef RECORD_PROCESS_H
#define RECORD_PROCESS_H

#include <signal.h>
#include <sys/resource.h>

#include "tui/record/watch/watcher.h"

/* As in the shell, a process that a signal ended has this status plus the signal's number. */
#define PROCESS_SIGNALLED 128

struct process_signals {
	sigset_t held, mask_before;
	struct sigaction child_before;
};

/* How a command ended. Starts zeroed. */
struct process_end {
	int status;	     /* as the shell gives it: 126 or 127 if the command did not start */
	int signal;	     /* the signal that ended the command, or 0 */
	int interrupt;	     /* the signal that asked ptview itself to stop, or 0 */
	struct rusage usage; /* of the command, and of all that it waited for */
};

/* Blocks SIGINT, SIGTERM and the like, so that ptview can save its work and clean up first. */
void process_hold_signals(struct process_signals *signals);
/* Unblocks them. One that arrived after the command ended is noted in `end`. */
void process_release_signals(const struct process_signals *signals, struct process_end *end);

/*
 * Runs a command and waits for it, passing the held signals on. `environment` is added to ptview's
 * own. If `log_fd` is not 0, the command's output goes there and it gets no input.
 * `watcher` may be NULL. Returns -1 and errno if the command did not start.
 */
int process_run(char *const *argv, const struct strings *environment, int log_fd,
		const struct process_signals *signals, struct watcher *watcher,
		struct process_end *end);

#endif
