#include "common/input/json.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/input/json_scan.h"

/* The first read is small, since the first byte rules out most files that are not JSON. */
#define FIRST_READ ((size_t)4 * 1024)
#define FULL_READ ((size_t)64 * 1024)

struct json {
	struct input *input;
	char *buffer; /* `capacity` bytes, a NUL and the padding */
	char *at, *end;
	size_t capacity;
	uint64_t buffer_offset; /* of its first byte in the input */

	enum json_state state;
	const char *problem;
	bool first;	/* nothing has been read in the innermost object or array */
	bool after_key; /* the colon is unread, as a refill would move the key */
	unsigned depth;
	bool in_object[JSON_MAX_DEPTH];
};

static bool fail(struct json *json, enum json_state state, const char *problem)
{
	if (json->state == JSON_SOUND) {
		json->state = state;
		json->problem = problem;
	}
	return false;
}

static bool fail_at_end(struct json *json)
{
	if (json->state == JSON_SOUND)
		json->at = json->end;
	return fail(json, JSON_CUT_SHORT, "the JSON is cut short");
}

static bool fail_here(struct json *json, const char *problem)
{
	return json->at == json->end ? fail_at_end(json) : fail(json, JSON_MALFORMED, problem);
}

/* Reads on, keeping the bytes from `at`. Returns false if there is no more. */
static bool refill(struct json *json)
{
	const size_t kept = (size_t)(json->end - json->at);

	if (kept > JSON_MAX_STRING + 1)
		return fail(json, JSON_PAST_LIMIT,
			    "a JSON value is longer than the limit of 16 MiB");
	json->buffer_offset += (uint64_t)(json->at - json->buffer);
	memmove(json->buffer, json->at, kept);
	if (json->capacity < FULL_READ || kept > json->capacity / 2) {
		json->capacity = json->capacity == 0 ? FIRST_READ : json->capacity * 2;
		if (json->capacity >= JSON_MAX_STRING)
			json->capacity = JSON_MAX_STRING + 2; /* with its quotes */
		json->buffer = xreallocarray(json->buffer, json->capacity + 1 + JSON_PADDING, 1);
	}

	const size_t got = input_read(json->input, json->buffer + kept, json->capacity - kept);

	json->at = json->buffer;
	json->end = json->buffer + kept + got;
	memset(json->end, 0, 1 + JSON_PADDING);
	return got > 0;
}

struct json *json_open(struct input *input)
{
	struct json *json = xcalloc(1, sizeof(*json));

	json->input = input;
	json->at = json->end = json->buffer = xcalloc(1 + JSON_PADDING, 1);
	return json;
}

void json_close(struct json *json)
{
	free(json->buffer);
	free(json);
}

static bool is_space(char byte)
{
	return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static char skip_space(struct json *json)
{
	do {
		while (is_space(*json->at))
			json->at++;
	} while (json->at == json->end && refill(json));
	return *json->at;
}

/* The next byte that is not white space, or NUL at the end. */
static inline char next_byte(struct json *json)
{
	if (*json->at > ' ')
		return *json->at;
	return skip_space(json);
}

enum json_type json_peek(struct json *json)
{
	if (json->state != JSON_SOUND)
		return JSON_NONE;
	if (json->after_key) {
		if (next_byte(json) != ':') {
			fail_here(json, "a colon is missing");
			return JSON_NONE;
		}
		json->at++;
		json->after_key = false;
	}

	const char byte = next_byte(json);

	if (byte == '"')
		return JSON_STRING;
	if (is_digit(byte) || byte == '-')
		return JSON_NUMBER;
	if (byte == '{' || byte == '[')
		return byte == '{' ? JSON_OBJECT : JSON_ARRAY;
	if (byte == 't' || byte == 'f' || byte == 'n')
		return JSON_WORD;
	if (json->at < json->end || json->depth > 0)
		fail_here(json, "a value is missing");
	return JSON_NONE;
}

static bool take_string(struct json *json, struct slice *text)
{
	size_t length = 0;
	bool escaped = false;

	for (;;) {
		const char *stop = json_plain_end(json->at + 1 + length);

		length = (size_t)(stop - json->at) - 1;
		if (*stop == '"')
			break;
		if (stop + (*stop == '\\') == json->end) {
			if (!refill(json))
				return fail_at_end(json);
		} else if (*stop == '\\') {
			escaped = true;
			length += 2;
		} else {
			json->at += 1 + length;
			return fail_here(json, "a string holds a control character");
		}
	}
	*text = (struct slice){ json->at + 1, length };
	if (escaped && !json_decode_string(json->at + 1, &text->length))
		return fail_here(json, "a string holds a bad escape");
	json->at += length + 2;
	return true;
}

static bool is_bare(char byte)
{
	return is_digit(byte) || (byte >= 'a' && byte <= 'z') || byte == '.' || byte == '-' ||
	       byte == '+' || byte == 'E';
}

/* Finds a number or a word without consuming it. One at the very end may have been cut short. */
static bool find_bare(struct json *json, struct slice *text)
{
	size_t length = 0;

	do {
		while (is_bare(json->at[length]))
			length++;
	} while (json->at + length == json->end && refill(json));
	if (json->at + length == json->end && (json->depth > 0 || json->state != JSON_SOUND))
		return fail_at_end(json);
	*text = (struct slice){ json->at, length };
	return true;
}

static bool take_number(struct json *json, int scale, int64_t *value)
{
	struct slice text;
	struct decimal number;

	if (!find_bare(json, &text))
		return false;
	if (decimal_parse(text, &number) != text.length)
		return fail_here(json, "a number is malformed");
	json->at += text.length;
	return decimal_scale(&number, scale, value);
}

static void take_word(struct json *json)
{
	struct slice text;

	if (!find_bare(json, &text))
		return;
	if (slice_is(text, "true") || slice_is(text, "false") || slice_is(text, "null"))
		json->at += text.length;
	else
		fail_here(json, "a value is missing");
}

static bool take_opening(struct json *json)
{
	if (json->depth == JSON_MAX_DEPTH)
		return fail(json, JSON_PAST_LIMIT,
			    "the JSON is nested deeper than the limit of 1024 levels");
	json->in_object[json->depth++] = *json->at++ == '{';
	json->first = true;
	return true;
}

static bool next_member(struct json *json, char closing)
{
	if (json->state != JSON_SOUND)
		return false;

	const char byte = next_byte(json);
	const bool first = json->first;

	json->first = false;
	if (byte != closing) {
		if (first)
			return true;
		if (byte != ',')
			return fail_here(json, "a comma is missing");
		json->at++;
		/* Programs that print events as they come leave a comma after the last. */
		if (closing != ']' || next_byte(json) != ']')
			return true;
	}
	json->at++;
	json->depth--;
	return false;
}

bool json_next_element(struct json *json)
{
	return next_member(json, ']');
}

bool json_next_key(struct json *json, struct slice *key)
{
	if (!next_member(json, '}'))
		return false;
	if (next_byte(json) != '"')
		return fail_here(json, "a key is missing");
	json->after_key = true;
	return take_string(json, key);
}

/* Takes a plain value whole, or the opening bracket of any other. */
static void take_token(struct json *json)
{
	struct slice text;
	int64_t number;

	switch (json_peek(json)) {
	case JSON_OBJECT:
	case JSON_ARRAY:
		take_opening(json);
		break;
	case JSON_STRING:
		take_string(json, &text);
		break;
	case JSON_NUMBER:
		take_number(json, 0, &number);
		break;
	case JSON_WORD:
		take_word(json);
		break;
	case JSON_NONE:
		break;
	}
}

void json_skip(struct json *json)
{
	const unsigned depth = json->depth;
	struct slice key;

	take_token(json);
	while (json->depth > depth && json->state == JSON_SOUND)
		if (json->in_object[json->depth - 1] ? json_next_key(json, &key)
						     : json_next_element(json))
			take_token(json);
}

void json_skip_remarks(struct json *json)
{
	for (char byte; (byte = next_byte(json)) == '#' || byte == '/' || byte == '`';) {
		while (*json->at != '\n' && (json->at < json->end || refill(json)))
			json->at += *json->at != '\n';
	}
}

static bool is_next(struct json *json, enum json_type type)
{
	if (json_peek(json) == type)
		return true;
	json_skip(json);
	return false;
}

bool json_enter(struct json *json, enum json_type type)
{
	return is_next(json, type) && take_opening(json);
}

bool json_string(struct json *json, struct slice *text)
{
	return is_next(json, JSON_STRING) && take_string(json, text);
}

bool json_number(struct json *json, int scale, int64_t *value)
{
	return is_next(json, JSON_NUMBER) && take_number(json, scale, value);
}

enum json_state json_state(const struct json *json)
{
	return json->state;
}

const char *json_problem(const struct json *json)
{
	return json->problem;
}

uint64_t json_offset(const struct json *json)
{
	return json->buffer_offset + (uint64_t)(json->at - json->buffer);
}

unsigned json_depth(const struct json *json)
{
	return json->depth;
}

bool json_recover(struct json *json, unsigned depth)
{
	char before = '\0';

	if (json->state != JSON_MALFORMED)
		return false;
	json->state = JSON_SOUND;
	for (char byte; (byte = next_byte(json)) != '\0' || json->at < json->end; json->at++) {
		if (byte == '{' && before == ',') {
			json->problem = NULL;
			json->depth = depth;
			json->first = true;
			json->after_key = false;
			return true;
		}
		before = byte;
	}
	return fail_at_end(json);
}

const char *json_raw(const struct json *json)
{
	return json->at;
}

void json_skip_to(struct json *json, const char *end)
{
	json->at += end - json->at;
}
