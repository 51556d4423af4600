/* Replaces the escapes in a JSON string by the characters that they stand for. */
#include "common/input/decimal.h"
#include "common/input/json.h"

#define HIGH_SURROGATE 0xd800
#define LOW_SURROGATE 0xdc00
#define SURROGATE_COUNT 0x400
#define REPLACEMENT_CHARACTER 0xfffd

/* Takes \uXXXX. */
static bool take_code_unit(const char **at, const char *end, uint32_t *unit)
{
	if (end - *at < 6 || memcmp(*at, "\\u", 2) != 0)
		return false;
	*unit = 0;
	for (int i = 2; i < 6; i++) {
		const char byte = (*at)[i], lower = (char)(byte | ('a' - 'A'));

		if (!is_digit(byte) && (lower < 'a' || lower > 'f'))
			return false;
		*unit = *unit << 4 | (uint32_t)(is_digit(byte) ? byte - '0' : lower - 'a' + 10);
	}
	*at += 6;
	return true;
}

static bool take_code_point(const char **at, const char *end, uint32_t *code)
{
	uint32_t low;

	if (!take_code_unit(at, end, code))
		return false;

	const char *after = *at;

	if (*code - HIGH_SURROGATE < SURROGATE_COUNT && take_code_unit(&after, end, &low) &&
	    low - LOW_SURROGATE < SURROGATE_COUNT) {
		*code = 0x10000 + (*code - HIGH_SURROGATE) * SURROGATE_COUNT + low - LOW_SURROGATE;
		*at = after;
	} else if (*code == 0 || *code - HIGH_SURROGATE < 2 * SURROGATE_COUNT) {
		*code = REPLACEMENT_CHARACTER;
	}
	return true;
}

static char *put_utf8(char *to, uint32_t code)
{
	static const uint8_t leads[] = { 0x00, 0xc0, 0xe0, 0xf0 };
	const int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

	*to++ = (char)(leads[following] | code >> (6 * following));
	for (int i = following - 1; i >= 0; i--)
		*to++ = (char)(0x80 | (code >> (6 * i) & 0x3f));
	return to;
}

bool json_decode_string(char *bytes, size_t *length)
{
	static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
	const char *at = bytes, *end = bytes + *length, *escape;
	char *to = bytes;
	uint32_t code;

	while (at < end) {
		if (*at != '\\') {
			*to++ = *at++;
		} else if (take_code_point(&at, end, &code)) {
			to = put_utf8(to, code);
		} else if (end - at >= 2 && at[1] != '\0' && (escape = strchr(escapes, at[1]))) {
			*to++ = meanings[escape - escapes];
			at += 2;
		} else {
			return false;
		}
	}
	*length = (size_t)(to - bytes);
	return true;
}
