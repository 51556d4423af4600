/* LLVM's two timers, for a benchmark in C. Each runs `count` starts and stops. */
#ifndef BENCH_LLVM_TIMERS_H
#define BENCH_LLVM_TIMERS_H

#ifdef __cplusplus
extern "C" {
#endif

void llvm_timer_pairs(long count);
/* At Clang's default granularity, where a scope this short is totalled but not kept. */
void llvm_trace_scopes(long count);

#ifdef __cplusplus
}
#endif

#endif
