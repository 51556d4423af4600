/*
 * Finds the processes that began since the last look. Linux hands out pids in order and tells the
 * latest, so a look costs one read however many processes there are.
 */
#ifndef WATCH_NEW_PIDS_H
#define WATCH_NEW_PIDS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define NEW_PIDS_RETRIES 16

struct new_pids {
	int fd; /* -1 if the kernel does not tell */
	pid_t last;
	/*
	 * Those that were put off, and the latest that were absent: a process has its pid a moment
	 * before it can be seen.
	 */
	pid_t retries[2 * NEW_PIDS_RETRIES];
	size_t retry_count;
};

/* The first look begins after `last`. */
void new_pids_open(struct new_pids *pids, pid_t last);
/* Calls `found` for each that is still there, oldest first. False puts one off to the next look. */
void new_pids_look(struct new_pids *pids, bool (*found)(void *context, pid_t pid), void *context);
void new_pids_close(struct new_pids *pids);

#endif
