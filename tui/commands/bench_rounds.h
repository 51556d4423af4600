/* Records two commands in turn, again and again, and gathers each one's runs into a trace. */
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
	bool show_output;
};

/*
 * Tells of its progress and of any failure on standard error. After a failure or an interrupt
 * the outputs get the rounds that were complete, if any. Returns 0, EXIT_TROUBLE, or 128 plus the
 * signal that interrupted it.
 */
int bench_rounds_record(const struct bench_rounds *rounds);

#endif
