/* Running other programs: the recorded command, and compilers that are asked about themselves. */
#ifndef RECORD_PROCESS_H
#define RECORD_PROCESS_H

#include <signal.h>

#include "tui/record/record.h"

/* While signals are held, none that asks ptview to stop can make it lose or leave anything. */
struct process_signals {
	sigset_t held, mask_before;
	struct sigaction child_before;
};

void process_hold_signals(struct process_signals *signals);
/* Returns true if one of them has asked ptview to stop since the command ended. */
bool process_release_signals(const struct process_signals *signals);

/*
 * Runs the command with `environment` added to ptview's own, passes signals on to it, and sets the
 * result's `status`, `signal` and `interrupted`. Returns false, with a note, if it did not start.
 */
bool process_run(char *const *argv, const struct strings *environment, int log_fd,
		 const struct process_signals *signals, struct record_result *result);

/* What a program prints, for the caller to free. Standard error is added to it or dropped. */
char *process_output(const char *const *argv, bool with_errors);

#endif
