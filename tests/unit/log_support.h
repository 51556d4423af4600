/* For the tests of text reports. What these functions return lasts until the test ends. */
#ifndef UNIT_LOG_SUPPORT_H
#define UNIT_LOG_SUPPORT_H

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/fixture.h"
#include "tests/support/shell.h"

#define US INT64_C(1000)

#define assert_ns(actual, expected)                                                                \
	cr_assert_eq(actual, expected, "%s is %lld, not %lld", #actual, (long long)(actual),       \
		     (long long)(expected))

/* The text of a file of tests/data. */
const char *sample(const char *name);
/* With every `old` replaced; there must be one. */
const char *replaced(const char *text, const char *old, const char *new);
/* Up to the first `end`, which is left out. */
const char *cut_before(const char *text, const char *end);
const char *joined(const char *first, const char *second);

/* Loads the text as "build.log", and checks that its rows add up. */
struct trace *log_of(const char *text);
/* The error that loading it gives. */
const char *refusal_of(const char *text);

const struct rows *tree_of(struct trace *trace);
/* The total figures at a path of the tree, as find_row takes it. */
const struct figures *total_at(struct trace *trace, const char *path);
const struct figures *total_of(struct trace *trace);
int64_t counter_of(const struct rows *rows, const char *row, const char *counter);
/* Without the scratch folder. */
const char *unit_name_of(const struct trace *trace, size_t index);
/* Every row of the tree and every function with its figures, a line each. */
const char *listing_of(struct trace *trace);

static inline bool is_exact(const struct figures *figures, unsigned bits)
{
	return (figures->known & bits) == bits && !(figures->missing & bits);
}

static inline bool is_partial(const struct figures *figures, unsigned bit)
{
	return figures->known & figures->missing & bit;
}

#endif
