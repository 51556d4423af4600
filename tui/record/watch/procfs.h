/* What Linux tells any user about another process. Each call fails once the process is gone. */
#ifndef WATCH_PROCFS_H
#define WATCH_PROCFS_H

#include <stdint.h>
#include <sys/types.h>

#include "common/base/strings.h"

#define PROCFS_NAME_SIZE 16

struct procfs_stat {
	char name[PROCFS_NAME_SIZE];
	pid_t parent;
	bool only_forked;   /* it has not called exec, so it still has its parent's program */
	int64_t started_ns; /* CLOCK_BOOTTIME, rounded down to procfs_tick_ns */
	int wait_status;    /* of a zombie; -1 if it lives, or that is not shown */
};

struct procfs_status {
	uint64_t program; /* changes when it runs another program */
	bool running;	  /* or ready to run */
	uint32_t threads;
	int64_t resident, peak; /* bytes; 0 once it has let go of its memory */
};

/*
 * Of all its threads. The kernel samples the last two at its ticks, so only their
 * ratio is of use.
 */
struct procfs_cpu {
	int64_t total, sampled, sampled_user;
};

int64_t procfs_tick_ns(void);
/* A descriptor for /proc/PID/NAME, or -1. */
int procfs_open(pid_t pid, const char *name);

bool procfs_read_stat(pid_t pid, struct procfs_stat *stat);
/* `fd` is from procfs_open(pid, "status"). */
bool procfs_read_status(int fd, struct procfs_status *status);
/* Needs no file, and so is the quickest. -1 for a thread's id, as for a process that is gone. */
int64_t procfs_cpu_time(pid_t pid);
void procfs_read_split(pid_t pid, struct procfs_cpu *cpu);
/* "cmdline" or "environ". False if it may not be read. */
bool procfs_read_words(pid_t pid, const char *name, struct strings *words);
/* "cwd" or "exe", for the caller to free; empty if it may not be read. */
char *procfs_read_link(pid_t pid, const char *name);

/* A descriptor that becomes readable when the process ends; or -1. */
int procfs_open_pidfd(pid_t pid);
/* The wait status of a process that its parent has reaped, or -1. Linux keeps it from 6.15 on. */
int procfs_reaped_status(int pidfd);

#endif
