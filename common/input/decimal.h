/*
 * Turns decimal numbers in text into scaled integers, such as seconds into nanoseconds. It is
 * exact, unlike a double, which cannot hold the nanoseconds of a time since 1970.
 */
#ifndef INPUT_DECIMAL_H
#define INPUT_DECIMAL_H

#include <stdint.h>

#include "common/base/slice.h"

/* A number as it was written. Its digits are borrowed from the text. */
struct decimal {
	struct slice whole, fraction;
	int64_t exponent;
	bool negative;
};

static inline bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

/* Reads a number like -12.5e3 from the start of `text`. Returns its length, or 0 for none. */
size_t decimal_parse(struct slice text, struct decimal *number);
/* The number times ten to the power of `scale`, rounded. False if that does not fit. */
bool decimal_scale(const struct decimal *number, int scale, int64_t *value);
/* The same, but a result that does not fit becomes INT64_MAX or its negative. */
int64_t decimal_clamped(const struct decimal *number, int scale);
/* decimal_parse and decimal_scale together. False unless all of `text` is a number that fits. */
bool decimal_to_integer(struct slice text, int scale, int64_t *value);

#endif
