/* The trace that a recording ends up in. Errors are lines for the caller to free; NULL is none. */
#ifndef RECORD_DESTINATION_H
#define RECORD_DESTINATION_H

#include "tui/record/collect.h"
#include "tui/record/record.h"

/* Refuses a file that holds anything but a trace. */
char *destination_check_is_trace(const char *path);

/* Before the build, so that it does not run in vain. */
char *destination_check(const struct record_options *options);

/* Saves the collected in `scratch`, and from there, in one step, in the output. Sets its `run`. */
char *destination_store(const struct record_options *options, struct collected *collected,
			const char *scratch, uint32_t *run);

#endif
