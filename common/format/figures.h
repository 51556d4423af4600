/* What is measured of a node or a row, and how such measurements add up. Needs only libc. */
#ifndef FORMAT_FIGURES_H
#define FORMAT_FIGURES_H

#include <stdbool.h>
#include <stdint.h>

/* Bits of `known` and `missing`. Files hold these values. */
enum {
	HAS_CALLS = 1 << 0,
	HAS_ELAPSED = 1 << 1,
	HAS_CPU = 1 << 2,
	HAS_SPLIT = 1 << 3, /* of CPU time into user and system */
	HAS_MEMORY = 1 << 4,
	HAS_ALL = (1 << 5) - 1,
	HAS_CLOCKS = HAS_ELAPSED | HAS_CPU | HAS_SPLIT,
	MEMORY_IS_PEAK = 1 << 5, /* in `known` only: memory combines by maximum, not by sum */
};

/*
 * A figure is exact when only `known` has its bit, partial when `missing` has it too, and
 * otherwise unknown, with the value 0. A zeroed struct stands for nothing at all: adding it
 * changes no sum. Times are nanoseconds. They are signed because a compiler's rounded rows can
 * add up to more than its own total.
 */
struct figures {
	int64_t calls;
	int64_t elapsed, cpu, user, system; /* with HAS_SPLIT, one node's cpu is user + system */
	int64_t memory;			    /* change in bytes */
	uint8_t known;			    /* measured for some of what was added up */
	uint8_t missing;		    /* not measured for some of it */
};

/* One measurement with these figures known, all 0 so far. */
static inline struct figures figures_measured(unsigned known)
{
	return (struct figures){ .known = (uint8_t)known, .missing = (uint8_t)(HAS_ALL & ~known) };
}

static inline int64_t saturating_add(int64_t left, int64_t right)
{
	int64_t sum;

	if (__builtin_add_overflow(left, right, &sum) || sum == INT64_MIN)
		return right > 0 ? INT64_MAX : -INT64_MAX;
	return sum;
}

static inline int64_t saturating_subtract(int64_t left, int64_t right)
{
	return saturating_add(left, right == INT64_MIN ? INT64_MAX : -right);
}

/* A sum too large to hold is left as it was and becomes partial. */
static inline void figures_add_one(struct figures *sum, int64_t *figure, int64_t more, uint8_t bit)
{
	int64_t result;

	if (__builtin_expect(__builtin_add_overflow(*figure, more, &result), 0))
		sum->missing |= bit;
	else
		*figure = result;
}

/* Peaks and changes cannot be combined: the changes are kept, and marked partial. */
static inline void figures_add_memory(struct figures *sum, const struct figures *more)
{
	const unsigned peak = more->known & MEMORY_IS_PEAK;

	if (!(sum->known & HAS_MEMORY)) {
		sum->memory = more->memory;
		sum->known |= (uint8_t)peak;
	} else if (peak != (sum->known & MEMORY_IS_PEAK)) {
		if (!peak)
			sum->memory = more->memory;
		sum->known &= (uint8_t)~MEMORY_IS_PEAK;
		sum->missing |= HAS_MEMORY;
	} else if (!peak) {
		figures_add_one(sum, &sum->memory, more->memory, HAS_MEMORY);
	} else if (more->memory > sum->memory) {
		sum->memory = more->memory;
	}
}

/* Adds all but the calls, which count entries of one label and so never pass to another. */
static inline void figures_add_cost(struct figures *sum, const struct figures *more)
{
	figures_add_one(sum, &sum->elapsed, more->elapsed, HAS_ELAPSED);
	figures_add_one(sum, &sum->cpu, more->cpu, HAS_CPU);
	figures_add_one(sum, &sum->user, more->user, HAS_SPLIT);
	figures_add_one(sum, &sum->system, more->system, HAS_SPLIT);
	if (more->known & HAS_MEMORY)
		figures_add_memory(sum, more);
	sum->known |= more->known & (HAS_CLOCKS | HAS_MEMORY);
	sum->missing |= more->missing & (HAS_CLOCKS | HAS_MEMORY);
}

static inline void figures_add_calls(struct figures *sum, const struct figures *more)
{
	figures_add_one(sum, &sum->calls, more->calls, HAS_CALLS);
	sum->known |= more->known & HAS_CALLS;
	sum->missing |= more->missing & HAS_CALLS;
}

static inline void figures_add(struct figures *sum, const struct figures *more)
{
	figures_add_calls(sum, more);
	figures_add_cost(sum, more);
}

#endif
