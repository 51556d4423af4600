/*
 * Known work, for tests of clocks. Amounts are CPU time, so a loaded machine does not
 * change them.
 */
#ifndef SUPPORT_WORK_H
#define SUPPORT_WORK_H

#include <stdint.h>

#define US INT64_C(1000)

int64_t work_cpu_ns(void);
/* Computes in user space, with no system call. The amount is only near `ns`. */
void work_compute(int64_t ns);
/* Has the kernel fill a buffer, over and over. */
void work_read(int64_t ns);
void work_sleep(int64_t ns);
/* Measures the speed of the first two; else their first call does. Not for two threads at once. */
void work_calibrate(void);

#endif
