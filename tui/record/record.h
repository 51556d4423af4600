/* Runs a build unchanged and gathers what its compilers recorded into one trace. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/strings.h"

#define RECORD_DEFAULT_GRANULARITY_US 500 /* Clang's own */

struct record_options {
	const char *output;
	bool append;		 /* add a run to `output`, if it exists */
	uint32_t granularity_us; /* Clang drops shorter spans; 0 keeps all */
	/* Takes the command's standard output and error, with no input for it; 0 passes all on. */
	int log_fd;
};

struct record_result {
	int status;	  /* the command's; 128 plus the signal; 126 or 127 if it did not start */
	int signal;	  /* that ended the command; or 0 */
	bool interrupted; /* ptview itself was asked to stop, and passed that on */
	size_t units;	  /* recorded. With none, `output` is left as it was */
	uint32_t run;	  /* that they were given, from 0 */
	struct strings
		notes; /* a line each: what was not recorded, why, and what to do. Raw bytes */
	struct strings
		summary; /* the lines that list the costliest units and functions. Printable */
	char *error;	 /* why the trace could not be written; or NULL */
};

/*
 * `argv` ends with NULL. Prints nothing. Returns false if there is an `error`; where that can be
 * foreseen, the command is not run. The caller frees the result in either case.
 */
bool record_command(char *const *argv, const struct record_options *options,
		    struct record_result *result);
void record_result_free(struct record_result *result);

#endif
