/*
 * usage: pair TRACE
 * Times each kind of pair in turn, round after round, by the thread's CPU clock. A ratio is the
 * median of the rounds' ratios.
 */
#include <err.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/median.h"
#include "recorder/base/clocks.h"
#include "recorder/ptrec.h"
#include "tests/bench/llvm_timers.h"
#include "tests/bench/target.h"

#define ROUNDS 101
#define PAIRS 150000
#define CHILDREN 300

enum kind {
	BARE,
	PAIR,
	WIDE,
	THREADS,
	OFF,
	LLVM_TIMER,
	LLVM_SCOPE,
	KINDS
};

static ptrec_timer parent, children[CHILDREN];
static double costs[KINDS][ROUNDS];
static atomic_bool partner_runs, partner_must_stop;

static void bare_reads(long count)
{
	for (long i = 0; i < count; i++) {
		const uint64_t start = clocks_counter(), end = clocks_counter();

		__asm__ volatile("" : : "r"(start), "r"(end));
	}
}

static void one_timer(long count)
{
	const ptrec_timer timer = children[0];

	for (long i = 0; i < count; i++) {
		ptrec_start(timer);
		ptrec_stop(timer);
	}
}

static void many_timers(long count)
{
	for (long done = 0; done < count; done += CHILDREN) {
		for (int i = 0; i < CHILDREN; i++) {
			ptrec_start(children[i]);
			ptrec_stop(children[i]);
		}
	}
}

static double cost_of(void (*run)(long count), long count)
{
	run(CHILDREN);

	const int64_t start = clocks_read(CLOCK_THREAD_CPUTIME_ID);

	run(count);
	return (double)(clocks_read(CLOCK_THREAD_CPUTIME_ID) - start) / (double)count;
}

static void *partner(void *unused)
{
	while (!partner_must_stop) {
		one_timer(1000);
		partner_runs = true;
	}
	return unused;
}

static double cost_on_two_threads(void)
{
	pthread_t thread;

	partner_runs = partner_must_stop = false;
	if (pthread_create(&thread, NULL, partner, NULL) != 0)
		errx(2, "no second thread");
	while (!partner_runs)
		continue;

	const double cost = cost_of(one_timer, PAIRS);

	partner_must_stop = true;
	pthread_join(thread, NULL);
	return cost;
}

static void run_round(const char *path, int round)
{
	costs[OFF][round] = cost_of(one_timer, 10 * PAIRS);
	if (ptrec_open(path) != 0)
		err(2, "%s", path);
	ptrec_start(parent);
	costs[BARE][round] = cost_of(bare_reads, PAIRS);
	costs[PAIR][round] = cost_of(one_timer, PAIRS);
	costs[WIDE][round] = cost_of(many_timers, PAIRS);
	costs[THREADS][round] = cost_on_two_threads();
	ptrec_stop(parent);
	if (ptrec_read(children[1], PTREC_IN_PROCESS).calls != PAIRS / CHILDREN + 1)
		errx(2, "the pairs were not recorded");
	if (ptrec_close() != 0)
		err(2, "%s", path);
	costs[LLVM_TIMER][round] = cost_of(llvm_timer_pairs, PAIRS / 50);
	costs[LLVM_SCOPE][round] = cost_of(llvm_trace_scopes, PAIRS / 3);
}

/* If `under` is NULL, the median of the costs themselves. */
static double median_ratio(const double *over, const double *under)
{
	double ratios[ROUNDS];

	for (int i = 0; i < ROUNDS; i++)
		ratios[i] = over[i] / (under != NULL ? under[i] : 1);
	return median(ratios, ROUNDS);
}

static void print_results(void)
{
	static const struct {
		const char *name;
		enum kind kind, against;
		enum target_bound bound;
		double target;
	} lines[] = {
		{ "ptrec pair, three clocks", PAIR, BARE, AT_MOST, 1.3 },
		{ "  under 300 children", WIDE, PAIR, AT_MOST, 1.2 },
		{ "  on two threads", THREADS, PAIR, AT_MOST, 1.2 },
		{ "  while off", OFF, BARE, AT_MOST, 0.1 },
		{ "llvm::Timer", LLVM_TIMER, PAIR, AT_LEAST, 50 },
		{ "llvm::TimeTraceScope", LLVM_SCOPE, PAIR, AT_LEAST, 2.5 },
	};

	printf("  %-26s %8.1f ns\n", "two counter reads", median_ratio(costs[BARE], NULL));
	for (size_t i = 0; i < COUNT_OF(lines); i++)
		target_check(median_ratio(costs[lines[i].kind], costs[lines[i].against]),
			     lines[i].bound, lines[i].target, "%-26s %8.1f ns, times %s",
			     lines[i].name, median_ratio(costs[lines[i].kind], NULL),
			     lines[i].against == BARE ? "the reads" : "our pair");
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: pair TRACE");
	parent = ptrec_timer_get(NULL, "parent");
	for (int i = 0; i < CHILDREN; i++) {
		char name[32];

		snprintf(name, sizeof(name), "pass %d", i);
		children[i] = ptrec_timer_get(NULL, name);
	}
	for (int round = 0; round < ROUNDS; round++)
		run_round(argv[1], round);
	print_results();
	return target_exit_status();
}
