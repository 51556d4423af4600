/*
 * A streaming JSON tokenizer. The caller pulls what it expects and skips the rest:
 *
 *	if (json_enter(json, JSON_OBJECT))
 *		while (json_next_key(json, &key))
 *			if (slice_is(key, "wall"))
 *				known = json_number(json, 9, &nanoseconds);
 *			else
 *				json_skip(json);
 *
 * json_enter, json_string and json_number skip a value of another type and return false. After an
 * error every call returns false, so loops end by themselves.
 */
#ifndef INPUT_JSON_H
#define INPUT_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "common/base/slice.h"
#include "common/input/input.h"

#define JSON_MAX_DEPTH 1024	    /* objects and arrays inside each other */
#define JSON_MAX_STRING (16u << 20) /* bytes of one string or number, as written */

struct json;

enum json_type {
	JSON_NONE, /* the end of the input, or an error */
	JSON_OBJECT,
	JSON_ARRAY,
	JSON_STRING,
	JSON_NUMBER,
	JSON_WORD, /* true, false or null */
};

enum json_state {
	JSON_SOUND,
	JSON_CUT_SHORT,
	JSON_MALFORMED,
	JSON_PAST_LIMIT,
};

/* `input` is borrowed, and read from where it stands. */
struct json *json_open(struct input *input);
void json_close(struct json *json);

/* The type of the next value. The input may end only between values of the top level. */
enum json_type json_peek(struct json *json);
/* Steps into an object or an array. It must then be read until json_next_* returns false. */
bool json_enter(struct json *json, enum json_type type);
/* True before each value, which must be read or skipped. False after the closing bracket. */
bool json_next_key(struct json *json, struct slice *key);
bool json_next_element(struct json *json);

/* Keys and strings are unescaped, and last until the next call on the tokenizer. */
bool json_string(struct json *json, struct slice *text);
/* The number times ten to the power of `scale`, rounded. Also false if that does not fit. */
bool json_number(struct json *json, int scale, int64_t *value);
void json_skip(struct json *json);
/* Skips comment lines and Markdown fences before a top-level value. */
void json_skip_remarks(struct json *json);

/*
 * Replaces a string's escapes in place and shortens `*length`. A lone surrogate and a NUL become
 * U+FFFD. Returns false if an escape is malformed.
 */
bool json_decode_string(char *bytes, size_t *length);

enum json_state json_state(const struct json *json);
/* What went wrong, as a phrase; NULL while the state is sound. */
const char *json_problem(const struct json *json);
/* Of the next byte, or of the error. */
uint64_t json_offset(const struct json *json);
/* How many objects and arrays are open. */
unsigned json_depth(const struct json *json);

/*
 * Resumes after malformed text in an array of objects that was open at `depth`. Clears the error
 * and skips to what looks like the next object, for json_next_element. False if there is none.
 */
bool json_recover(struct json *json, unsigned depth);

/*
 * A fast path for callers that know a value's exact layout. json_raw gives the buffered bytes, for
 * the functions of json_scan.h. json_skip_to then moves past the one whole value that was read.
 */
const char *json_raw(const struct json *json);
void json_skip_to(struct json *json, const char *end);

#endif
