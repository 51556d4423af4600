/* The runs of one variant of a compile, from which the noise benchmark makes traces. */
#ifndef BENCH_NOISE_POOL_H
#define BENCH_NOISE_POOL_H

#include "common/trace/datafile.h"

struct pool_run {
	struct tree tree;
	int64_t cpu;		   /* of the compiler, in nanoseconds */
	struct datafile *datafile; /* with this run alone */
};

struct pool {
	struct pool_run *runs;
	uint32_t count;
};

/* Which runs make a side: `count` in the order of recording, going round from `first`. */
struct pool_choice {
	const struct pool *pool;
	uint32_t first, count;
	label_id slowed; /* a timer whose times are multiplied by `factor`; or LABEL_NONE */
	double factor;
};

/* Reads DIRECTORY/VARIANT.pt, which has one unit a run. Exits on failure. */
struct pool noise_pool_read(const char *directory, const char *variant);
void noise_pool_free(struct pool *pool);
struct trace *noise_pool_trace(const struct pool_choice *choice);

#endif
