#include "common/input/json_decode.h"

#include "common/input/json_scan.h"

#define EXPONENT_CAP 1000000000 /* beyond the digits that any token can hold */
#define INT64_DIGITS 19

#define HIGH_SURROGATE 0xd800
#define LOW_SURROGATE 0xdc00
#define SURROGATE_COUNT 0x400
#define REPLACEMENT_CHARACTER 0xfffd

struct decimal {
	struct slice whole, fraction;
	int64_t exponent;
	bool negative;
};

static struct slice take_digits(const char **at, const char *end)
{
	const char *start = *at;

	while (*at < end && json_is_digit(**at))
		++*at;
	return (struct slice){ start, (size_t)(*at - start) };
}

static bool take_byte(const char **at, const char *end, char byte)
{
	if (*at == end || **at != byte)
		return false;
	++*at;
	return true;
}

static bool take_exponent(const char **at, const char *end, int64_t *exponent)
{
	const bool negative = !take_byte(at, end, '+') && take_byte(at, end, '-');
	const struct slice digits = take_digits(at, end);

	for (size_t i = 0; i < digits.length && *exponent < EXPONENT_CAP; i++)
		*exponent = *exponent * 10 + (digits.text[i] - '0');
	if (negative)
		*exponent = -*exponent;
	return digits.length > 0;
}

static bool split_number(struct slice text, struct decimal *number)
{
	const char *at = text.text, *end = at + text.length;

	number->negative = take_byte(&at, end, '-');
	number->whole = take_digits(&at, end);
	if (take_byte(&at, end, '.') && (number->fraction = take_digits(&at, end)).length == 0)
		return false;
	if ((take_byte(&at, end, 'e') || take_byte(&at, end, 'E')) &&
	    !take_exponent(&at, end, &number->exponent))
		return false;
	return number->whole.length > 0 && at == end;
}

static int digit_at(const struct decimal *number, size_t index)
{
	if (index < number->whole.length)
		return number->whole.text[index] - '0';
	index -= number->whole.length;
	return index < number->fraction.length ? number->fraction.text[index] - '0' : 0;
}

enum json_decoded json_decode_number(struct slice text, int scale, int64_t *value)
{
	struct decimal number = { 0 };
	int64_t sum = 0;

	if (!split_number(text, &number))
		return JSON_NOT_A_NUMBER;

	const int64_t kept = (int64_t)number.whole.length + number.exponent + scale;
	const int64_t enough = (int64_t)text.length + INT64_DIGITS; /* to overflow, unless zero */

	for (int64_t i = 0; i < kept && i < enough; i++)
		if (__builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, digit_at(&number, (size_t)i), &sum))
			return JSON_OUT_OF_RANGE;
	if (kept >= 0 && kept < enough && digit_at(&number, (size_t)kept) >= 5 &&
	    __builtin_add_overflow(sum, 1, &sum))
		return JSON_OUT_OF_RANGE;
	*value = number.negative ? -sum : sum;
	return JSON_DECODED;
}

/* Takes \uXXXX. */
static bool take_code_unit(const char **at, const char *end, uint32_t *unit)
{
	if (end - *at < 6 || memcmp(*at, "\\u", 2) != 0)
		return false;
	*unit = 0;
	for (int i = 2; i < 6; i++) {
		const char byte = (*at)[i], lower = (char)(byte | ('a' - 'A'));

		if (!json_is_digit(byte) && (lower < 'a' || lower > 'f'))
			return false;
		*unit = *unit << 4 |
			(uint32_t)(json_is_digit(byte) ? byte - '0' : lower - 'a' + 10);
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
