/*
 * The file that record, bench or merge writes: whether it may be replaced, and storing a recording
 * in it. A string that is returned is NULL, or an error message for the caller to free.
 */
#ifndef RECORD_DESTINATION_H
#define RECORD_DESTINATION_H

#include "tui/record/collect.h"
#include "tui/record/record.h"

/* Refuses a file that holds anything but a trace, or cannot be written. Call it before the work. */
char *destination_check(const char *path);
/* The same, and for --append also that the trace can be read and has room for another run. */
char *destination_check_recording(const struct record_options *options);

/* Or something that cannot be read, and so might. */
bool destination_has_units(const char *path);

/* Saves the recording in the empty file `scratch`, and copies that to the output atomically. Sets
 * `run`. */
char *destination_store(const struct record_options *options, struct collected *collected,
			int scratch, uint32_t *run);

#endif
