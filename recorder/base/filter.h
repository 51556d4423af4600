/* Which functions and timers are recorded in detail: the options "focus" and "filter". */
#ifndef THREAD_FILTER_H
#define THREAD_FILTER_H

#include <stdbool.h>
#include <stdint.h>

bool choice_focuses_on(const char *focus, const char *function, uint64_t number);
/* `path` is the timers' names joined by dots; `full_name` is GROUP/NAME of the last one. */
bool choice_filter_keeps(const char *filter, const char *path, const char *full_name);

#endif
