/*
 * The rounds of ptview bench: records two commands in turn, and saves the runs of each
 * as a trace.
 */
#ifndef COMMANDS_BENCH_ROUNDS_H
#define COMMANDS_BENCH_ROUNDS_H

#include <stdbool.h>
#include <stdint.h>

struct bench_rounds {
	const char *commands[2]; /* for sh(1) */
	const char *outputs[2];
	const char *prepare; /* run before each command; may be NULL */
	uint32_t warm_ups, runs;
	uint32_t granularity_us;
	bool detail, show_output;
	/* May be NULL. Once the outputs hold `runs` runs each, it says how many more to take. */
	uint32_t (*more_runs)(void *context, uint32_t runs);
	void *context;
};

/*
 * Prints progress and failures on standard error. After a failure or an interrupt, the rounds
 * that were complete are still saved. Returns 0, EXIT_TROUBLE, or 128 plus the
 * signal that interrupted it.
 */
int bench_rounds_record(const struct bench_rounds *rounds);

#endif
