#include "common/import/log/scan.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/alloc.h"

#define MAX_NUMBER_LENGTH 64
#define MAX_EXPONENT 999

bool scan_words(const char **cursor, const char *words)
{
	const char *text = skip_blanks(*cursor);

	for (; *words != '\0'; words++) {
		if (*words == ' ' && is_blank(*text))
			text = skip_blanks(text);
		else if (*words == *text)
			text++;
		else
			return false;
	}
	*cursor = text;
	return true;
}

bool scan_decimal(const char **cursor, struct decimal *number)
{
	const char *text = skip_blanks(*cursor);

	text += text[0] == '+' && is_digit(text[1]);
	/* Look well past the limit, so that a longer number is refused and not cut. */
	const size_t length = decimal_parse(
		(struct slice){ text, strnlen(text, (size_t)2 * MAX_NUMBER_LENGTH) }, number);

	if (length == 0 || length > MAX_NUMBER_LENGTH || imaxabs(number->exponent) > MAX_EXPONENT)
		return false;
	*cursor = text + length;
	return true;
}

bool scan_fixed(const char **cursor, unsigned places, struct decimal *number)
{
	const char *text = *cursor;

	if (!scan_decimal(&text, number) || number->fraction.length != places)
		return false;
	*cursor = text;
	return true;
}

bool scan_integer(const char **cursor, int64_t *value)
{
	struct decimal number;

	if (!scan_fixed(cursor, 0, &number))
		return false;
	*value = decimal_clamped(&number, SCALE_NONE);
	return true;
}

bool scan_share(const char **cursor, unsigned places)
{
	const char *text = *cursor;
	struct decimal share;

	if (!scan_words(&text, "(") || !scan_fixed(&text, places, &share) ||
	    !scan_words(&text, "%)"))
		return false;
	*cursor = text;
	return true;
}

bool scan_key(const char **cursor, struct slice *key)
{
	const char *text = *cursor;

	if (!scan_words(&text, "\""))
		return false;
	key->text = text;
	for (; *text != '"'; text++) {
		text += *text == '\\';
		if (*text == '\0')
			return false;
	}
	key->length = (size_t)(text++ - key->text);
	if (!scan_words(&text, ":"))
		return false;
	*cursor = text;
	return true;
}

const char *scan_find_fixed(const char *text, unsigned places)
{
	for (const char *point = text; (point = strchr(point, '.')) != NULL; point++) {
		const char *start = point, *end = skip_digits(point + 1);

		if (end != point + 1 + places)
			continue;
		while (start > text && is_digit(start[-1]))
			start--;
		if (start == point)
			continue;
		start -= start > text && start[-1] == '-';
		if (start == text || is_blank(start[-1]))
			return start;
	}
	return NULL;
}

static bool begins_note(const char *blank)
{
	static const char *const marks[] = { "<-", "<=",  "<<",	 "//", "/*",
					     "# ", "-- ", "***", "!!", "\u2190" };

	if (blank[0] == '\t' || is_blank(blank[1]))
		return true;
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (blank[1] == marks[i][0] && strncmp(blank + 1, marks[i], strlen(marks[i])) == 0)
			return true;
	return false;
}

struct slice scan_name_before_note(const char *text)
{
	const char *start = skip_blanks(text), *end = start;

	while (*end != '\0' && !(is_blank(*end) && begins_note(end)))
		end++;
	return scan_trim(start, end);
}

struct slice scan_trim(const char *start, const char *end)
{
	while (start < end && is_blank(*start))
		start++;
	while (start < end && is_blank(end[-1]))
		end--;
	return (struct slice){ start, (size_t)(end - start) };
}
