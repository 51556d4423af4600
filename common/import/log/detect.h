/*
 * Tells quickly whether a file may hold a text report. Most files in a build directory hold none,
 * and splitting them all into lines for every importer would be slow.
 */
#ifndef LOG_DETECT_H
#define LOG_DETECT_H

#include <stdbool.h>

#include "common/input/input.h"

#define DETECT_MAX_RULES 32
#define DETECT_MAX_WORDS 2
/* For `decimals`: numbers with `count` digits after the point. 7 stands for 7 or more. */
#define DETECT_DECIMALS(count) (1u << (count))
#define DETECT_DECIMALS_FROM(count) (~0u << (count))

/* A number with a decimal point, in raw text that ends with a NUL. */
struct detect_number {
	const char *text; /* the start of the block that holds it */
	const char *point, *end;
};

/*
 * How to recognise one format: by any of its words, or by a number printed as it prints them. It
 * must match a few rows pasted without their heading. A false match only costs time.
 */
struct detect_rule {
	/* Each distinct word costs one search through every file. Rules may share a word. */
	const char *words[DETECT_MAX_WORDS];
	unsigned decimals; /* which numbers `is_cell` is asked about */
	bool (*is_cell)(const struct detect_number *number);
};

/* Does `word` stand shortly before the number? */
bool detect_follows(const struct detect_number *number, const char *word);

/* Reads until a rule matches, and then rewinds the input. False if none does, or it is binary. */
bool detect_reports(struct input *input, const struct detect_rule *const *rules, size_t count);

#endif
