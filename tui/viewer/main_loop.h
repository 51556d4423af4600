/* The interactive viewer, as the commands see it. */
#ifndef VIEWER_MAIN_LOOP_H
#define VIEWER_MAIN_LOOP_H

#include "common/query/query.h"
#include "common/query/table.h"

/* All is borrowed until viewer_run returns. */
struct viewer_options {
	const char *const *paths;
	size_t path_count;
	bool compare; /* the first path is the baseline of each other one; else all are one build */
	bool follow;
	struct query query; /* of the first view; any `relabel` turns families on */
	struct sort sort;
};

/*
 * Loads the paths, with progress, and browses them until the user quits. Standard output must be a
 * terminal. Returns the exit status: 0, or 2 after a message on standard error.
 */
int viewer_run(const struct viewer_options *options);

#endif
