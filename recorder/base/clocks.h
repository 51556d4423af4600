/* The clocks that the machine offers, and which of them a recording uses. */
#ifndef RECORDER_BASE_CLOCKS_H
#define RECORDER_BASE_CLOCKS_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

enum clock_mode {
	CLOCK_MODE_WINDOWED,
	CLOCK_MODE_EXACT,
	CLOCK_MODE_PORTABLE,
};

/* "Cycles" are steps of the counter, or nanoseconds where there is none. */
struct clocks {
	bool counter;
	bool thread_clock; /* CLOCK_THREAD_CPUTIME_ID */
	bool tick_clocks;  /* the raw counts of scheduler ticks */
	bool usage;	   /* getrusage, for whichever of those two is refused */
	bool exact;
	uint64_t window;     /* cycles */
	uint64_t last_slice; /* cycles; a longer slice may have been a wait, and ends its window */
	uint64_t long_slice; /* cycles; a shorter slice cannot have held a scheduler tick */
	double ns_per_cycle; /* rough: figures are scaled by CLOCK_MONOTONIC, window by window */
	double event_ns;     /* the cost of a start or a stop inside a window */
	int64_t tick_ns;
	char method[96]; /* in words */
};

/* A thread's CPU clock, as other threads can read it; 0 stands for the calling thread. */
typedef clockid_t thread_clock;

struct clock_pair {
	uint64_t cycles;
	int64_t ns;
};

struct clock_split {
	int64_t user, both;
};

void clocks_choose(struct clocks *clocks, enum clock_mode mode);

/* -1 on failure. */
static inline int64_t clocks_read(clockid_t clock)
{
	struct timespec now;

	return clock_gettime(clock, &now) == 0 ? now.tv_sec * NS_PER_SECOND + now.tv_nsec : -1;
}

/* Only where `counter` is set. */
static inline uint64_t clocks_counter(void)
{
#if defined(__x86_64__) || defined(__i386__)
	return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
	uint64_t count;

	__asm__ volatile("mrs %0, cntvct_el0" : "=r"(count));
	return count;
#else
	return (uint64_t)clocks_read(CLOCK_MONOTONIC);
#endif
}

static inline uint64_t clocks_cycles(const struct clocks *clocks)
{
	return clocks->counter ? clocks_counter() : (uint64_t)clocks_read(CLOCK_MONOTONIC);
}

/* The counter and CLOCK_MONOTONIC at one moment. */
struct clock_pair clocks_pair(const struct clocks *clocks);
/* -1 on failure. */
int64_t clocks_cpu(const struct clocks *clocks, thread_clock thread);
/* Brings `split` up to date, or leaves it on failure. */
void clocks_split(const struct clocks *clocks, thread_clock thread, struct clock_split *split);

#endif
