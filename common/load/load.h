/* Opens files, folders and standard input, whatever they hold, as one trace. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "common/trace/trace.h"

struct load_options {
	const struct progress *progress;
	/* Checks a large trace's chunks only when a query reads them, for a quick first screen. */
	bool lazy;
	/* Files are still being written: a missing, empty or unfinished one is no error. */
	bool follow;
	/* The trace will be saved again, so data that this release cannot copy draws a warning. */
	bool to_save;
	/* An earlier load of the same paths, whose unchanged files and pipes are not read again. */
	const struct trace *previous;
	/* A file to pass over when it is met in a folder: the output of a merge. */
	const char *except;
};

/*
 * `options` may be NULL. On failure returns NULL, and sets `*error` to one line that names the file
 * and the cause, for the caller to free; or to NULL if the load was cancelled.
 */
struct trace *load_trace(const char *const *paths, size_t count, const struct load_options *options,
			 char **error);

#endif
