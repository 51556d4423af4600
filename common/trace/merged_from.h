/* Which files a merged trace was made of, so that they do not count again beside it. */
#ifndef TRACE_MERGED_FROM_H
#define TRACE_MERGED_FROM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define MAX_ORIGINS 1000000 /* more are forgotten */

/* A zeroed struct is an empty list. */
struct origins {
	uint64_t *stamps;
	size_t count, capacity;
};

/* Tells one unchanged file from all others. 0 for a pipe, or for no file at all. */
uint64_t origin_stamp(const struct stat *status);
/* Ignores 0. */
void origins_add(struct origins *origins, uint64_t stamp);

#endif
