#include "recorder/base/clocks.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "recorder/base/safe_file.h"

#define WINDOW_NS 1000000
#define LAST_SLICE_NS 100000
#define LONG_SLICE_NS 500 /* an interrupt alone takes longer */
#define CALIBRATION_NS 20000
#define PAIR_ATTEMPTS 4
#define EVENT_COST 1.2 /* in readings of the counter */

/* Linux numbers a thread's CPU clocks ~tid << 3 | 4 | which, where tid 0 is the caller. */
enum {
	TICKS_BOTH = 0,
	TICKS_USER = 1,
	WHICH_CLOCK = 3,
	OWN_CLOCKS = -4,
};

static int64_t read_ticks(thread_clock thread, int which)
{
	return clocks_read((thread != 0 ? thread & ~WHICH_CLOCK : OWN_CLOCKS) | which);
}

static bool read_usage(struct clock_split *split)
{
	struct rusage usage;

	if (getrusage(RUSAGE_THREAD, &usage) != 0)
		return false;
	split->user = usage.ru_utime.tv_sec * NS_PER_SECOND + usage.ru_utime.tv_usec * 1000;
	split->both =
		split->user + usage.ru_stime.tv_sec * NS_PER_SECOND + usage.ru_stime.tv_usec * 1000;
	return true;
}

static bool counter_is_steady(void)
{
#if defined(__x86_64__) || defined(__i386__)
	char source[16];

	safe_file_read_text("/sys/devices/system/clocksource/clocksource0/current_clocksource",
			    source, sizeof(source));
	return strcmp(source, "tsc\n") == 0;
#elif defined(__aarch64__)
	return true;
#else
	return false;
#endif
}

/* Takes the quickest of several batches, as the others may have been interrupted. */
static double cycles_per_reading(const struct clocks *clocks)
{
	enum {
		BATCHES = 4,
		READINGS = 64
	};
	uint64_t least = UINT64_MAX;

	for (int batch = 0; batch < BATCHES; batch++) {
		const uint64_t start = clocks_cycles(clocks);
		uint64_t end = start;

		for (int i = 0; i < READINGS; i++)
			end = clocks_cycles(clocks);
		if (end - start < least)
			least = end - start;
	}
	return (double)least / READINGS;
}

static void calibrate(struct clocks *clocks)
{
	clocks->long_slice = 2048; /* for clocks_pair, until it is known */

	const struct clock_pair start = clocks_pair(clocks);
	const double reading = cycles_per_reading(clocks);
	struct clock_pair end = start;

	/* Bounded, as a host may have frozen its clocks. */
	for (int i = 0; i < CALIBRATION_NS && end.ns - start.ns < CALIBRATION_NS; i++)
		end = clocks_pair(clocks);
	clocks->ns_per_cycle =
		end.cycles > start.cycles && end.ns > start.ns
			? (double)(end.ns - start.ns) / (double)(end.cycles - start.cycles)
			: 1;
	clocks->event_ns = EVENT_COST * reading * clocks->ns_per_cycle;
	clocks->window = clocks->exact ? 0 : (uint64_t)(WINDOW_NS / clocks->ns_per_cycle);
	clocks->last_slice = (uint64_t)(LAST_SLICE_NS / clocks->ns_per_cycle);
	clocks->long_slice = (uint64_t)(LONG_SLICE_NS / clocks->ns_per_cycle) + 1;
}

static void describe(struct clocks *clocks, enum clock_mode mode)
{
	static const char *const modes[] = { "windowed", "exact", "portable" };
	const char *fallback = clocks->usage ? "getrusage" : "nothing";

	snprintf(clocks->method, sizeof(clocks->method),
		 "%s: elapsed by %s, CPU by %s, split by %s", modes[mode],
		 clocks->counter ? "cycle counter" : "CLOCK_MONOTONIC",
		 clocks->thread_clock ? "thread clock" : fallback,
		 clocks->tick_clocks ? "ticks" : fallback);
}

void clocks_choose(struct clocks *clocks, enum clock_mode mode)
{
	const bool portable = mode == CLOCK_MODE_PORTABLE;
	struct timespec tick = { 0 };
	struct clock_split split;

	*clocks = (struct clocks){
		.counter = !portable && counter_is_steady(),
		.thread_clock = clocks_read(CLOCK_THREAD_CPUTIME_ID) >= 0,
		.tick_clocks = !portable && read_ticks(0, TICKS_USER) >= 0 &&
			       read_ticks(0, TICKS_BOTH) >= 0 &&
			       clock_getres(CLOCK_MONOTONIC_COARSE, &tick) == 0,
		.exact = mode == CLOCK_MODE_EXACT,
	};
	clocks->usage = !(clocks->thread_clock && clocks->tick_clocks) && read_usage(&split);
	clocks->tick_ns = clocks->tick_clocks ? tick.tv_nsec : NS_PER_MS;
	calibrate(clocks);
	describe(clocks, mode);
}

struct clock_pair clocks_pair(const struct clocks *clocks)
{
	struct clock_pair pair = { 0 };

	if (!clocks->counter) {
		pair.ns = clocks_read(CLOCK_MONOTONIC);
		pair.cycles = (uint64_t)pair.ns;
		return pair;
	}
	for (int i = 0; i < PAIR_ATTEMPTS; i++) {
		const uint64_t before = clocks_counter();

		pair.ns = clocks_read(CLOCK_MONOTONIC);
		pair.cycles = clocks_counter();
		if (pair.cycles - before < 16 * clocks->long_slice)
			break;
	}
	return pair;
}

int64_t clocks_cpu(const struct clocks *clocks, thread_clock thread)
{
	struct clock_split split;

	if (clocks->thread_clock)
		return clocks_read(thread != 0 ? thread : CLOCK_THREAD_CPUTIME_ID);
	return clocks->usage && thread == 0 && read_usage(&split) ? split.both : -1;
}

void clocks_split(const struct clocks *clocks, thread_clock thread, struct clock_split *split)
{
	if (!clocks->tick_clocks) {
		if (clocks->usage && thread == 0)
			read_usage(split);
		return;
	}

	const int64_t both = read_ticks(thread, TICKS_BOTH);
	const int64_t user = both > split->both ? read_ticks(thread, TICKS_USER) : -1;

	if (user < 0)
		return;
	/* A tick between the two readings is left for the next time. */
	split->user +=
		user - split->user < both - split->both ? user - split->user : both - split->both;
	split->both = both;
}
