/* Recognises text whose long lines were broken at a terminal's width. Lines here are raw. */
#ifndef LOG_WRAPPING_H
#define LOG_WRAPPING_H

#include <stdbool.h>
#include <stddef.h>

#include "common/base/slice.h"

#define WRAPPING_MIN_WIDTH 40
#define WRAPPING_MAX_WIDTH 400

/*
 * The width at which the text was wrapped, or 0. The sign is a table in which several of the widest
 * lines are followed by a fragment, and then by the next row.
 */
size_t wrapping_find(const char *text);
/*
 * Where the rest of `line` begins, or NULL if it is whole. `last_part` is the end of it that stood
 * on a line of its own. The text goes on after both.
 */
const char *wrapping_find_rest(struct slice line, struct slice last_part, size_t width);

#endif
