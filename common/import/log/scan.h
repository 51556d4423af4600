/*
 * Reads the words and numbers in a line of a report. Each function that takes a cursor skips blanks
 * first, moves the cursor past what it read, and leaves it alone on failure.
 */
#ifndef LOG_SCAN_H
#define LOG_SCAN_H

#include "common/input/decimal.h"

/* Powers of ten from a unit to nanoseconds. */
enum {
	SCALE_SECONDS = 9,
	SCALE_MILLISECONDS = 6,
	SCALE_MICROSECONDS = 3,
	SCALE_NONE = 0,
};

static inline bool is_blank(char byte)
{
	return byte == ' ' || byte == '\t';
}

static inline const char *skip_blanks(const char *text)
{
	while (is_blank(*text))
		text++;
	return text;
}

static inline const char *skip_digits(const char *text)
{
	while (is_digit(*text))
		text++;
	return text;
}

/* Does a word end here? */
static inline bool is_break(char byte)
{
	return byte == '\0' || is_blank(byte);
}

/* A space in `words` matches any run of blanks. */
bool scan_words(const char **cursor, const char *words);
/* With an optional sign, fraction and exponent. */
bool scan_decimal(const char **cursor, struct decimal *number);
/* A number with just this many digits after its point. */
bool scan_fixed(const char **cursor, unsigned places, struct decimal *number);
bool scan_integer(const char **cursor, int64_t *value);
/* "( 12.5%)", with this many digits after the point. */
bool scan_share(const char **cursor, unsigned places);
/* A JSON object's `"key": `. The key is given as written, with its escapes. */
bool scan_key(const char **cursor, struct slice *key);

/* The first word of `text` that is a number with this many digits after its point, or NULL. */
const char *scan_find_fixed(const char *text, unsigned places);
/* The name that ends a row, without a note that someone typed after it, such as "<- slow". */
struct slice scan_name_before_note(const char *text);

/* The text from `start` to `end`, without blanks at either end. */
struct slice scan_trim(const char *start, const char *end);

#endif
