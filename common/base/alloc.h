/* Allocators for ptview, which end the program with status 2 when memory runs out. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Runs `cleanup` before the last message is printed: the viewer leaves curses there. */
void alloc_on_failure(void (*cleanup)(void));
_Noreturn void alloc_fail(void);

/* NOLINTBEGIN(readability-redundant-declaration): these replace libiberty's of the same names */
NEVER_NULL void *xmalloc(size_t size);
NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xreallocarray(void *array, size_t count, size_t size);
NEVER_NULL char *xstrdup(const char *text);
NEVER_NULL char *xstrndup(const char *text, size_t length);
NEVER_NULL char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *xvasprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
/* NOLINTEND(readability-redundant-declaration) */

NEVER_NULL void *alloc_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* Makes room for `needed` elements, doubling `capacity` (a size_t). New room is not cleared. */
#define RESERVE(array, capacity, needed)                                                           \
	((void)((needed) > (capacity) &&                                                           \
		((array) = alloc_grow(array, &(capacity), needed, sizeof(*(array))))))

#endif
