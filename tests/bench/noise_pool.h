/* The runs of one variant of a compile, from which the noise benchmark makes traces. */
#ifndef BENCH_NOISE_POOL_H
#define BENCH_NOISE_POOL_H

#include "common/compare/gate.h"
#include "common/trace/datafile.h"

struct pool_run {
	uint32_t round;
	struct tree tree;	   /* the timers of all its units */
	int64_t cpu;		   /* of the compiler, in nanoseconds */
	struct datafile *datafile; /* with this run alone */
};

struct pool {
	struct pool_run *runs;
	uint32_t count;
};

/* The runs that make a side. Each is from another round. */
struct pool_choice {
	const struct pool_run *runs[GATE_MOST_RUNS];
	uint32_t count;
	label_id slowed; /* a timer whose times are multiplied by `factor`; or LABEL_NONE */
	double factor;
};

/* Reads DIRECTORY/VARIANT.pt. Exits on failure. */
struct pool noise_pool_read(const char *directory, const char *variant);
void noise_pool_free(struct pool *pool);
struct trace *noise_pool_trace(const struct pool_choice *choice);

#endif
