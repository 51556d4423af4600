/* The values of JSON's strings and numbers, for the tokenizer. */
#ifndef INPUT_JSON_DECODE_H
#define INPUT_JSON_DECODE_H

#include "common/input/json.h"

enum json_decoded {
	JSON_DECODED,
	JSON_NOT_A_NUMBER,
	JSON_OUT_OF_RANGE
};

/* Exact, unlike a double, which cannot hold the nanoseconds of a time since 1970. */
enum json_decoded json_decode_number(struct slice text, int scale, int64_t *value);

/*
 * Replaces the escapes in place and shortens `*length`. A lone surrogate and a NUL become U+FFFD.
 * Returns false if an escape is malformed.
 */
bool json_decode_string(char *bytes, size_t *length);

#endif
