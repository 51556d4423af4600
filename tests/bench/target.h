/* How a benchmark prints a figure beside its target, and fails if it misses one. */
#ifndef BENCH_TARGET_H
#define BENCH_TARGET_H

#include "common/base/alloc.h"

enum target_bound {
	AT_MOST,
	AT_LEAST,
};

/* Prints one line, which begins with the formatted name of the figure. NaN misses any target. */
void target_check(double figure, enum target_bound bound, double target, const char *format, ...)
	PRINTF_LIKE(4, 5);
/* 1 if any target was missed, else 0. */
int target_exit_status(void);

#endif
