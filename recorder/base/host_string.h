/* Strings that the host passes in. They may be NULL or too long. */
#ifndef RECORDER_BASE_HOST_STRING_H
#define RECORDER_BASE_HOST_STRING_H

#include "recorder/base/state.h"

/*
 * Returns the length to keep, at most PTREC_MAX_NAME, and replaces a NULL with a placeholder.
 * Both faults are counted as losses. The other functions take this length.
 */
size_t host_string_measure(const char **name);
uint64_t host_string_hash(const char *text, size_t length, uint64_t seed);
/* Copies as much as fits. */
void host_string_copy_title(char title[TITLE_SIZE], const char *name, size_t length);
/* With the lock held: `name` with a NUL at `length`, valid until the next call. */
const char *host_string_cut(const char *name, size_t length);

#endif
