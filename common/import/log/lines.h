/* Splits an input into clean lines. */
#ifndef LOG_LINES_H
#define LOG_LINES_H

#include <stdbool.h>
#include <stdint.h>

#include "common/input/input.h"

#define LINES_MAX_MEBIBYTES 32

struct lines;

/* It lasts until the next line is read. */
struct log_line {
	const char
		*text; /* not empty; indented as the compiler printed it, or by a prefix unknown */
	uint64_t number; /* from 1 */
	bool unended;	 /* the input stops here, perhaps in the middle of a word */
};

/* `input` is borrowed. */
struct lines *lines_open(struct input *input);
void lines_close(struct lines *lines);

/* Passes over blank lines. False at the end, or at a line past the limit. */
bool lines_next(struct lines *lines, struct log_line *line);
/* The number of the line that was past the limit, or 0. */
uint64_t lines_too_long(const struct lines *lines);

/*
 * `heading` points into the last line, at something that the compiler prints in the first column.
 * Whatever stands before it will be taken off the lines that follow.
 */
void lines_learn_prefix(struct lines *lines, const char *heading);

#endif
