/* A history: traces in order, oldest first, and which of them cannot be used. */
#ifndef HISTORY_HISTORY_H
#define HISTORY_HISTORY_H

#include "common/history/point.h"

struct history {
	char *name; /* the directory, or the first and the last path */
	struct point *points;
	size_t count, capacity;
	size_t usable;		 /* points that are not skipped; at least 1 */
	struct strings warnings; /* raw lines, other than why points are skipped */
};

/*
 * Each path is a point. A directory stands for its entries in the order of their recording, unless
 * it is one of several directories. On failure returns NULL, and sets `*error` to a line for the
 * caller to free, or to NULL if it was cancelled.
 */
struct history *history_load(const char *const *paths, size_t count,
			     const struct progress *progress, char **error);
void history_free(struct history *history);

/* Elapsed time; or CPU time if some point was kept waiting, or has nothing else. */
enum metric history_clock(const struct history *history);

#endif
