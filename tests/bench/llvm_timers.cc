#include "tests/bench/llvm_timers.h"

#include <llvm/Support/TimeProfiler.h>
#include <llvm/Support/Timer.h>

void llvm_timer_pairs(long count)
{
	llvm::Timer timer("pass", "pass");

	for (long i = 0; i < count; i++) {
		timer.startTimer();
		timer.stopTimer();
	}
	timer.clear(); // or it prints itself
}

void llvm_trace_scopes(long count)
{
	const unsigned granularity_us = 500;

	llvm::timeTraceProfilerInitialize(granularity_us, "pair");
	for (long i = 0; i < count; i++)
		const llvm::TimeTraceScope scope("pass");
	llvm::timeTraceProfilerCleanup();
}
