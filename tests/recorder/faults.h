/* Faults in the calls that programs.mk wraps. */
#ifndef TESTS_RECORDER_FAULTS_H
#define TESTS_RECORDER_FAULTS_H

#include <stdbool.h>

struct faults {
	long allocations;	 /* counted while `failing_allocation` is set */
	long failing_allocation; /* from 1 */
	bool memory_stays_out;	 /* and all after it fail too */
	bool disk_is_full;
	long writes;
	long fatal_write;  /* the process is killed half way through it, */
	bool writes_whole; /* or just after it */
	bool copies_on_write;
	bool no_tick_clocks, no_thread_clock, no_usage, no_barriers;
	long system_calls; /* for CPU time */
	void (*on_allocation)(void);
};

extern _Thread_local struct faults faults;

#endif
