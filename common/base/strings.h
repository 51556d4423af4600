/* A growing list of owned strings. A zeroed struct is an empty list. */
#ifndef BASE_STRINGS_H
#define BASE_STRINGS_H

#include <stdbool.h>
#include <stddef.h>

#include "common/base/alloc.h"

struct strings {
	char **items; /* NULL-terminated once it holds an item, so it can serve as an argv */
	size_t count, capacity;
};

/* Takes over `text`, which came from malloc. */
void strings_take(struct strings *list, char *text);
void strings_add(struct strings *list, const char *format, ...) PRINTF_LIKE(2, 3);
bool strings_contain(const struct strings *list, const char *text);
void strings_sort(struct strings *list);
void strings_free(struct strings *list);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

#endif
