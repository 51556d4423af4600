#include "common/import/log/prefixes.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/base/strings.h"
#include "common/import/log/scan.h"

#define MAX_LABEL_LENGTH 80
#define MAX_PREFIXES 16
#define EMOJI_SELECTOR "\xef\xb8\x8f"
#define ERROR_RECORD_END "NativeCommandError"

char *prefixes_skip_error_record(char *text, char *following)
{
	char *record = following + strspn(following, "\r\n");

	if (!starts_with(record, "At "))
		return text;
	const char *end = memmem(record, strnlen(record, PREFIXES_LOOK_AHEAD), ERROR_RECORD_END,
				 strlen(ERROR_RECORD_END));
	char *colon = end != NULL ? strstr(text, " :") : NULL;

	if (colon == NULL)
		return text;
	for (; record < end + strlen(ERROR_RECORD_END); record++)
		if (*record != '\r' && *record != '\n') /* lines keep their numbers */
			*record = ' ';
	return colon + strlen(" :") + (colon[2] == ' ');
}

/* In a shape, 9 stands for one digit and * for one or more. NULL unless the text has the shape. */
static const char *skip_shape(const char *text, const char *shape)
{
	for (; *shape != '\0'; shape++) {
		if (*shape == '9' || *shape == '*' ? !is_digit(*text) : *shape != *text)
			return NULL;
		text = *shape == '*' ? skip_digits(text) : text + 1;
	}
	return text;
}

static const char *skip_optional(const char *text, const char *shape)
{
	const char *end = skip_shape(text, shape);

	return end != NULL ? end : text;
}

/* "Dec 25", as syslog and ts(1) write it. */
static const char *skip_month_and_day(const char *text)
{
	if (text[0] < 'A' || text[0] > 'Z' || text[1] < 'a' || text[2] < 'a' || text[3] != ' ')
		return text;
	const char *end = skip_shape(skip_blanks(text + 3), "* ");

	return end != NULL ? end : text;
}

/* What loggers put after a time stamp. */
static const char *skip_log_level(const char *text)
{
	static const char *const levels[] = { " DEBUG", " INFO", " WARNING", " WARN", " ERROR" };

	for (size_t i = 0; i < COUNT_OF(levels); i++) {
		const char *end = skip_shape(text, levels[i]);

		if (end != NULL && is_break(*skip_optional(end, ":")))
			return skip_optional(end, ":");
	}
	return text;
}

static const char *skip_time_stamp(const char *text)
{
	const char *end = skip_shape(text, "9999999999.*");

	if (end != NULL)
		return *skip_blanks(end) == '(' ? NULL : end;
	end = skip_shape(text, "9999-99-99");
	if (end == NULL)
		end = skip_shape(text, "9999/99/99");
	text = end != NULL && (*end == 'T' || *end == ' ') ? end + 1 : skip_month_and_day(text);
	text = skip_shape(text, "*:99:99");
	if (text == NULL)
		return NULL;
	text = skip_optional(skip_optional(text, ".*"), ",*");
	if (*text == '+' || *text == '-')
		text = skip_optional(skip_digits(text + 1), ":99");
	return skip_log_level(skip_optional(skip_optional(text, "Z"), ":"));
}

/* A prefix that a blank must follow; NULL if there is none. */
static const char *skip_label(const char *text)
{
	switch (*text) {
	case '[': {
		const char *end = memchr(text, ']', strnlen(text, MAX_LABEL_LENGTH));

		return end != NULL ? skip_optional(end + 1, ":") : NULL;
	}
	case '#': /* a comment, or a step of a Docker build */
		return skip_optional(text + 1, "* *.999");
	case '|':
		return text + 1;
	case '/':
		return skip_shape(text, "//");
	default:
		return is_digit(*text) || (*text >= 'A' && *text <= 'Z') ? skip_time_stamp(text)
									 : NULL;
	}
}

const char *prefixes_skip_known(const char *text)
{
	for (int i = 0; i < MAX_PREFIXES; i++) {
		const char *start = skip_blanks(text), *end = skip_digits(start);

		if (*start == '>')
			text = start + 1 + is_blank(start[1]);
		else if (*end == '>') /* a job of MSBuild */
			text = end + 1;
		else if ((end = skip_label(start)) != NULL && is_break(*end))
			text = end + is_blank(*end);
		else
			break;
	}
	return text;
}

/* Arrows, shapes and dingbats lie from U+2190 to U+2BFF, and emoji from U+1F000. */
static size_t symbol_length(const unsigned char *text)
{
	if (text[0] == 0xe2 && text[1] >= 0x86 && text[1] <= 0xaf && text[2] != '\0')
		return 3;
	if (text[0] == 0xf0 && text[1] == 0x9f && text[2] != '\0' && text[3] != '\0')
		return 4;
	return starts_with((const char *)text, EMOJI_SELECTOR) ? strlen(EMOJI_SELECTOR) : 0;
}

const char *prefixes_skip_mark(const char *text)
{
	const char *start = skip_blanks(text), *end = start;

	if (*start == '=' || *start == '-') {
		end += strspn(end, "=-");
		if (*end != '>')
			return text;
		end += strspn(end, ">");
	} else if (*start == '*' || *start == '!') {
		end += strspn(end, "*!");
		/* GHC begins its own lines with three. */
		if (end - start == 3 || !is_blank(*end))
			return text;
	} else if ((unsigned char)*start >= 0x80) {
		for (size_t length; (length = symbol_length((const unsigned char *)end)) > 0;)
			end += length;
	}
	return end > start ? end + is_blank(*end) : text;
}

const char *prefixes_skip_like(const char *text, const char *example)
{
	const char *cursor = text;

	while (*skip_blanks(example) != '\0') {
		/* Numbers that are aligned to the right take up the blanks before them. */
		example = skip_blanks(example);
		cursor = skip_blanks(cursor);
		if (is_digit(*example) && is_digit(*cursor)) {
			example = skip_digits(example);
			cursor = skip_digits(cursor);
		} else if (*example++ != *cursor++) {
			return text;
		}
	}
	for (; *example != '\0' && is_blank(*cursor); example++)
		cursor++;
	return cursor;
}
