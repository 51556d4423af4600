#include "common/import/log/wrapping.h"

#include <sys/param.h>

#define TAB_WIDTH 8
#define LEAST_SIGNS 3
#define LEADING_COLUMNS 40

/* In columns, where each byte but a tab takes one. */
static size_t width_of(struct slice line)
{
	size_t width = 0;

	if (memchr(line.text, '\t', line.length) == NULL)
		return line.length;
	for (size_t i = 0; i < line.length; i++)
		width += line.text[i] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
	return width;
}

static struct slice line_at(const char *text)
{
	return (struct slice){ text, strcspn(text, "\r\n") };
}

static const char *skip_ending(const char *ending)
{
	ending += *ending == '\r';
	return ending + (*ending == '\n');
}

static struct slice line_after(struct slice line)
{
	return line_at(skip_ending(line.text + line.length));
}

/* Rows of one table have the same punctuation in the same column. */
static bool are_alike(struct slice first, struct slice second)
{
	const size_t length = MIN(MIN(first.length, second.length), LEADING_COLUMNS);

	for (size_t i = 0; i < length; i++)
		if (first.text[i] == second.text[i] && strchr(":(%=", first.text[i]) != NULL)
			return true;
	return false;
}

static bool next_word_overflows(struct slice line, struct slice next, size_t width)
{
	return width_of(line) + strcspn(next.text, " \r\n") >= width;
}

/* It fills the width, or was broken after a blank because the next word did not fit. */
static bool is_full(struct slice line, struct slice next, size_t width)
{
	return width_of(line) == width ||
	       (slice_ends_with(line, " ") && next_word_overflows(line, next, width));
}

const char *wrapping_find_rest(struct slice line, struct slice last_part, size_t width)
{
	const struct slice rest = line_after(last_part);

	return rest.length > 0 && is_full(last_part, rest, width) && !are_alike(line, rest)
		       ? rest.text
		       : NULL;
}

/*
 * Counts different fragments, as some other output may follow every row. Where a tenth follow lines
 * that are not full, the blanks at the breaks were dropped, and the text cannot be restored.
 */
static bool can_be_rejoined(const char *text, size_t width)
{
	struct slice last = { "", 0 };
	size_t after_full = 0, after_short = 0;

	for (struct slice line = line_at(text); *line.text != '\0'; line = line_after(line)) {
		const struct slice rest = line_after(line);

		if (rest.length == 0 || !next_word_overflows(line, rest, width) ||
		    are_alike(line, rest) || !are_alike(line, line_after(rest)) ||
		    (rest.length == last.length && memcmp(rest.text, last.text, rest.length) == 0))
			continue;
		last = rest;
		*(is_full(line, rest, width) ? &after_full : &after_short) += 1;
	}
	return after_full >= LEAST_SIGNS && after_full > after_short * 10;
}

size_t wrapping_find(const char *text)
{
	size_t widest = 0;

	for (struct slice line = line_at(text); *line.text != '\0' && widest <= WRAPPING_MAX_WIDTH;
	     line = line_after(line))
		widest = MAX(widest, width_of(line));
	if (widest < WRAPPING_MIN_WIDTH || widest > WRAPPING_MAX_WIDTH)
		return 0;
	return can_be_rejoined(text, widest) ? widest : 0;
}
