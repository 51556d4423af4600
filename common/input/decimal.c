#include "common/input/decimal.h"

#define EXPONENT_CAP 1000000000 /* more than the digits of any number that is read */

static struct slice digits_at(const char *start, const char *end)
{
	const char *at = start;

	while (at < end && is_digit(*at))
		at++;
	return (struct slice){ start, (size_t)(at - start) };
}

/* `at` is just past the "e". Returns the end of the exponent, or NULL if it has no digits. */
static const char *parse_exponent(const char *at, const char *end, int64_t *exponent)
{
	const bool negative = *at == '-';
	const struct slice digits = digits_at(at + (negative || *at == '+'), end);

	for (size_t i = 0; i < digits.length && *exponent < EXPONENT_CAP; i++)
		*exponent = *exponent * 10 + (digits.text[i] - '0');
	if (negative)
		*exponent = -*exponent;
	return digits.length > 0 ? digits.text + digits.length : NULL;
}

size_t decimal_parse(struct slice text, struct decimal *number)
{
	const char *end = text.text + text.length, *after;
	const bool negative = text.length > 0 && text.text[0] == '-';
	const struct slice whole = digits_at(text.text + negative, end);
	const char *at = whole.text + whole.length;

	*number = (struct decimal){ .whole = whole, .negative = negative };
	if (whole.length == 0)
		return 0;
	if (end - at > 1 && *at == '.' && is_digit(at[1])) {
		number->fraction = digits_at(at + 1, end);
		at += 1 + number->fraction.length;
	}
	if (end - at > 1 && (*at == 'e' || *at == 'E') &&
	    (after = parse_exponent(at + 1, end, &number->exponent)) != NULL)
		at = after;
	return (size_t)(at - text.text);
}

static int digit_at(const struct decimal *number, int64_t index)
{
	const int64_t point = (int64_t)number->whole.length;

	return (index < point ? number->whole.text[index] : number->fraction.text[index - point]) -
	       '0';
}

bool decimal_scale(const struct decimal *number, int scale, int64_t *value)
{
	const int64_t written = (int64_t)(number->whole.length + number->fraction.length);
	const int64_t kept = (int64_t)number->whole.length + number->exponent + scale;
	int64_t sum = 0;

	for (int64_t i = 0; i < kept && i < written; i++)
		if (__builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, digit_at(number, i), &sum))
			return false;
	for (int64_t i = written; i < kept && sum != 0; i++)
		if (__builtin_mul_overflow(sum, 10, &sum))
			return false;
	if (kept >= 0 && kept < written && digit_at(number, kept) >= 5 &&
	    __builtin_add_overflow(sum, 1, &sum))
		return false;
	*value = number->negative ? -sum : sum;
	return true;
}

int64_t decimal_clamped(const struct decimal *number, int scale)
{
	int64_t value = number->negative ? -INT64_MAX : INT64_MAX;

	decimal_scale(number, scale, &value);
	return value;
}

bool decimal_to_integer(struct slice text, int scale, int64_t *value)
{
	struct decimal number;

	return text.length > 0 && decimal_parse(text, &number) == text.length &&
	       decimal_scale(&number, scale, value);
}
