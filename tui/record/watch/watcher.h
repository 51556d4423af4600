/*
 * Watches a command's processes from outside, through /proc. It traces nothing and adopts no
 * orphan, so the build cannot tell that it is there.
 */
#ifndef WATCH_WATCHER_H
#define WATCH_WATCHER_H

#include "tui/record/watch/watched.h"

struct watcher;

/* Any of them may be NULL. */
struct watcher_options {
	/*
	 * An entry of the command's environment. It tells a process whose parent has
	 * already gone.
	 */
	const char *marker;
	void (*on_program)(void *context, uint32_t index);
	/* After each round of readings: at least ten times a second. */
	void (*on_tick)(void *context, int64_t now);
	void *context;
};

struct watcher *watcher_new(const struct watcher_options *options);
void watcher_free(struct watcher *watcher);
/* Its build has no step until watcher_begin. */
struct watched_set *watcher_set(struct watcher *watcher);

/* `began` is the monotonic time just before `command` was forked. That becomes step 0. */
void watcher_begin(struct watcher *watcher, pid_t command, char *const *argv, int64_t began);
/* Watches until `fd`, which is always the same, can be read. */
void watcher_wait(struct watcher *watcher, int fd);
/*
 * For when the command has ended, and is not yet reaped. Gives its compilers a moment
 * to end too.
 */
void watcher_end(struct watcher *watcher);

#endif
