/* Which functions and timers are recorded in detail: the options "focus" and "filter". */
#ifndef RECORDER_BASE_FILTER_H
#define RECORDER_BASE_FILTER_H

#include <stdbool.h>
#include <stdint.h>

bool filter_focuses_on(const char *focus, const char *function, uint64_t number);
/* `path` is the timers' names joined by dots; `full_name` is GROUP/NAME of the last one. */
bool filter_keeps(const char *filter, const char *path, const char *full_name);

#endif
