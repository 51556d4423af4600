/* Comparisons that are drawn from a pool, as ptview bench could have recorded them. */
#ifndef BENCH_NOISE_TRIES_H
#define BENCH_NOISE_TRIES_H

#include "tests/bench/noise_pool.h"

#define TRIES_MOST_EQUALS 3

struct tries {
	const char *directory;
	struct pool equals[TRIES_MOST_EQUALS]; /* variants that compile the same */
	uint32_t equal_count, rounds, count;
	bool idle;
};

struct attempt {
	struct pool_choice sides[2];
	struct trace *traces[2];
	struct comparison *comparison;
};

/* Takes "idle|busy TRIES POOL", and reads the variants STEM1, STEM2... Exits on failure. */
struct tries tries_open(int argc, char **argv, const char *stem, uint32_t equal_count);
void tries_close(struct tries *tries);

/*
 * Consecutive rounds. In each, A is one of the equal variants, and B is `changed` or, if that is
 * NULL, another of them. The same `try` with more runs begins with the same ones.
 */
struct attempt tries_choose(const struct tries *tries, uint32_t try, const struct pool *changed,
			    uint32_t runs);
struct comparison *tries_begin(struct attempt *attempt);
void tries_end(struct attempt *attempt);

/* Checks in six views that equal variants are seldom told apart. */
void tries_check_false_alarms(const struct tries *tries);

#endif
