/* The processes of a build that have been seen, each as a step and what is needed to follow it. */
#ifndef WATCH_WATCHED_H
#define WATCH_WATCHED_H

#include "tui/record/watch/procfs.h"
#include "tui/record/watch/tool.h"

/* Times are nanoseconds from the start of the build. */
struct watched {
	pid_t pid;
	enum tool_role role;
	const char *source;   /* as the command names it, or NULL; the build owns it */
	const char *obstacle; /* for the owner: why it may not be recorded, or NULL */
	bool has_compiler;    /* a child that compiles was seen */
	bool orphan;	      /* it outlived its parent, so no wait for the command counts it */
	bool unseen;	      /* it is known only from the unit that it left */
	bool is_lld;
	bool ptviews; /* ptview started it, or what started it */
	bool only_forked;
	bool quiet; /* it used no CPU time between the last two readings */

	struct procfs_cpu cpu;	  /* at the last reading */
	struct procfs_cpu before; /* what earlier programs in the process used */
	int64_t read_at;
	double rate;	  /* the cores that it was using then */
	int64_t unread;	  /* the CPU time that it is thought to have used from then to its end */
	int64_t recorded; /* the CPU time of its units */
	int64_t loading;  /* its CPU time when first seen at work on its program, or 0 */
	int64_t resident;
	bool growing;	      /* its peak rose between the last two readings */
	uint64_t program;     /* as in struct procfs_status; 0 until it is known */
	int pidfd, status_fd; /* -1 if it has none */
};

/* The process of step N is `items[N]`. */
struct watched_set {
	struct build *build;
	struct watched *items;
	size_t capacity;
	uint32_t *living; /* indexes, in no order */
	size_t living_count, living_capacity;
	struct map by_pid; /* the latest with each pid */
	int64_t began;	   /* CLOCK_MONOTONIC */
	double usual_rate; /* the part of a core that a thread gets of late, when it wants one */

	/* Called when a process is found to run a program. May be NULL. */
	void (*on_program)(void *context, uint32_t index);
	void *context;
};

/* Begins with the parent's program, or with none. Returns the index. */
uint32_t watched_add(struct watched_set *set, pid_t pid, uint32_t parent, int64_t start);
/* The living process with this pid, or STEP_NONE. */
uint32_t watched_find(const struct watched_set *set, pid_t pid);
void watched_name(struct watched_set *set, uint32_t index, const struct strings *words,
		  const char *directory);
/* For when its command cannot be read, and only the kernel's short name is left. */
void watched_name_briefly(struct watched_set *set, uint32_t index, char *name);
/*
 * Reads its CPU time, and if that has moved, its memory and program. A process that goes on to
 * another program after real work becomes a new step. Returns its index, or STEP_NONE if it is
 * gone.
 */
uint32_t watched_read(struct watched_set *set, uint32_t index, int64_t now);
/* Takes the last reading, if its parent has not yet reaped it. */
void watched_end(struct watched_set *set, uint32_t index, int64_t now);
/* Ends it with no reading. */
void watched_close(struct watched_set *set, uint32_t index, int64_t now);
/* CPU time that the process measured itself, for a unit: it cannot have used less. */
void watched_add_recorded(struct watched_set *set, uint32_t index, const struct figures *unit);
/* Sets the step's CPU, user and system time: the last reading, and `extra` nanoseconds. */
void watched_set_cpu(struct watched_set *set, uint32_t index, int64_t extra);
/* As the shell gives it; BUILD_UNKNOWN for -1. */
int32_t watched_status(int wait_status);
void watched_free(struct watched_set *set);

#endif
