/* Runs a build unchanged and gathers what its compilers recorded into one trace. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tui/record/process.h"

struct record_options {
	const char *output;
	bool append;		 /* add a run to `output`, if it exists */
	uint32_t granularity_us; /* Clang drops shorter spans; 0 keeps all */
	bool detail;		 /* finer timers, at a higher cost */
	/* Where the command's output goes; 0 leaves it ptview's own input and output. */
	int log_fd;
	bool summarise; /* fill in the result's `summary` */
};

struct record_result {
	struct process_end end;
	size_t units; /* how many were recorded */
	bool stored;  /* a build with no unit never replaces or joins a trace that has some */
	uint32_t run; /* the run that they belong to, from 0 */
	struct strings notes;	/* what was not recorded, why, and what to do; not yet printable */
	struct strings summary; /* printable lines about the build and its costliest parts */
	char *error;		/* why the trace could not be written, or NULL */
};

/*
 * `argv` ends with NULL. Prints nothing. Returns false if `error` is set. The output is
 * checked before the command runs. The caller frees the result in either case.
 */
bool record_command(char *const *argv, const struct record_options *options,
		    struct record_result *result);
void record_result_free(struct record_result *result);

#endif
