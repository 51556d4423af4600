/* Which files a merged trace was made of, so that they do not count again beside it. */
#ifndef TRACE_MERGED_FROM_H
#define TRACE_MERGED_FROM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define MERGED_FROM_MAX 1000000 /* more are forgotten */

/* A zeroed struct is an empty list. */
struct merged_from {
	uint64_t *stamps;
	size_t count, capacity;
};

/* Tells one unchanged file from all others. 0 for a pipe, or for no file at all. */
uint64_t merged_from_stamp(const struct stat *status);
/* Ignores 0. */
void merged_from_add(struct merged_from *merged_from, uint64_t stamp);

#endif
