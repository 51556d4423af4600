/* Splits an input into lines, without colour codes and without the prefixes that loggers add. */
#ifndef LOG_LINES_H
#define LOG_LINES_H

#include <stdbool.h>
#include <stdint.h>

#include "common/input/input.h"

#define LINES_MAX_MEBIBYTES 32

struct lines;

/* Valid until the next line is read. */
struct log_line {
	const char *text;  /* never empty; keeps its indent */
	uint64_t number;   /* from 1 */
	size_t raw_length; /* with its prefixes */
	bool marked;  /* someone typed an arrow before it, which may have replaced its indent */
	bool unended; /* the input stops here, perhaps in the middle of a word */
};

/* Makes a string of `length` bytes: stray NULs become spaces, and a NUL is put after them. */
void lines_terminate(char *block, size_t length);

/* `input` is borrowed. */
struct lines *lines_open(struct input *input);
void lines_close(struct lines *lines);

/* Passes over blank lines. False at the end, or at a line past the limit. */
bool lines_next(struct lines *lines, struct log_line *line);
/* The width at which the input was wrapped, if its lines are being rejoined; else 0. */
size_t lines_wrap_width(const struct lines *lines);
/* The number of the line that was past the limit, or 0. */
uint64_t lines_too_long(const struct lines *lines);

/*
 * Learns a prefix of an unknown kind, such as "builder_1 | ". `heading` points into the current
 * line, at text that the compiler prints in the first column. Whatever stands before it is removed
 * from the lines that follow.
 */
void lines_learn_prefix(struct lines *lines, const char *heading);

#endif
