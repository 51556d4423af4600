/*
 * Runs commands as a user would. Each test is a process of its own, with a scratch folder that
 * is removed when it ends. What these functions return lasts until then.
 */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "common/base/alloc.h"

struct outcome {
	int status; /* the exit status, or 128 plus the signal */
	const char *out, *err;
};

/*
 * Runs sh(1) in the scratch folder with no input. $BUILD is first in PATH; $ROOT is the checkout
 * and $DATA is tests/data.
 */
struct outcome sh(const char *format, ...) PRINTF_LIKE(1, 2);
/* The same, but fails the test unless the status is 0. Returns standard output. */
const char *sh_ok(const char *format, ...) PRINTF_LIKE(1, 2);

const char *scratch_path(const char *name);
const char *data_path(const char *name);
const char *build_path(const char *name);

/* In the scratch folder. Both return the file's path. */
const char *write_file(const char *name, const char *text);
const char *write_bytes(const char *name, const void *bytes, size_t length);
/* Terminated with a NUL. `length` may be NULL. */
char *read_file(const char *path, size_t *length);

/* Returns `memory`, which stays reachable until the test ends and so is no leak. */
void *keep(void *memory);

#define assert_contains(text, part)                                                                \
	cr_assert(strstr(text, part) != NULL, "no \"%s\" in:\n%s", part, text)
#define assert_lacks(text, part)                                                                   \
	cr_assert(strstr(text, part) == NULL, "\"%s\" is in:\n%s", part, text)

#endif
