/* A growing list of warnings. A zeroed struct is an empty list. */
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include <stddef.h>

#include "common/base/alloc.h"

/* Both strings are raw bytes. */
struct warning {
	char *about; /* the file, directory or unit that it concerns */
	char *text;  /* with no final stop */
};

struct warnings {
	struct warning *items;
	size_t count, capacity;
};

void warnings_add(struct warnings *list, const char *about, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* Copies `about`, and takes over `text`, which came from malloc. */
void warnings_take(struct warnings *list, const char *about, char *text);
void warnings_add_all(struct warnings *list, const struct warnings *more);
void warnings_free(struct warnings *list);

/* "ABOUT: TEXT", as it is shown. The caller frees it. */
char *warning_line(const struct warning *warning);

#endif
