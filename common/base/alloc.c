#include "common/base/alloc.h"

#include <bsd/stdlib.h>
#include <err.h>
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_ARRAY_BYTES (4u << 20)

static void (*failure_cleanup)(void);

void alloc_on_failure(void (*cleanup)(void))
{
	failure_cleanup = cleanup;
}

_Noreturn void alloc_fail(void)
{
	if (failure_cleanup != NULL)
		failure_cleanup();
	warnx("out of memory");
	_exit(2); /* other threads may still be running */
}

static void *checked(void *memory)
{
	if (memory == NULL)
		alloc_fail();
	return memory;
}

/* Rows and hash tables are read at random, where small pages cost a miss in the TLB each time. */
static void *checked_array(void *array, size_t size)
{
	checked(array);
	if (size >= HUGE_ARRAY_BYTES) {
		const uintptr_t into_page = (uintptr_t)array % (uintptr_t)sysconf(_SC_PAGESIZE);

		madvise((char *)array - into_page, into_page + malloc_usable_size(array),
			MADV_HUGEPAGE);
	}
	return array;
}

void *xmalloc(size_t size)
{
	return checked(malloc(size > 0 ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
	return checked_array(calloc(count > 0 ? count : 1, size), count * size);
}

void *xreallocarray(void *array, size_t count, size_t size)
{
	return checked_array(reallocarray(array, count > 0 ? count : 1, size), count * size);
}

char *xstrdup(const char *text)
{
	return checked(strdup(text));
}

char *xstrndup(const char *text, size_t length)
{
	return checked(strndup(text, length));
}

char *xvasprintf(const char *format, va_list arguments)
{
	char *text;

	if (vasprintf(&text, format, arguments) == -1)
		alloc_fail();
	return text;
}

char *xasprintf(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	return text;
}

void *alloc_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
	*capacity = *capacity * 2 > needed ? *capacity * 2 : needed;
	return xreallocarray(array, *capacity, size);
}
