#include "common/import/log/lines.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/strings.h"
#include "common/import/log/prefixes.h"
#include "common/import/log/scan.h"
#include "common/import/log/wrapping.h"

#define MAX_LINE ((size_t)LINES_MAX_MEBIBYTES << 20)
#define MAX_PREFIX 256
#define BLOCK 65536

#define ESCAPE '\x1b'
#define NO_BREAK_SPACE "\xc2\xa0"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FIRST_BYTES "\x1b\xc2\xe2\xef" /* of all four */

struct lines {
	struct input *input;
	char *buffer; /* unread from `start` to `end`, where a NUL stands */
	size_t capacity, start, end;
	bool ended;
	uint64_t line_feeds, returns, too_long;
	size_t wrap_width;    /* at which lines are rejoined, or 0 */
	const char *prefixed; /* the current line, with the learnt prefix still on */
	char prefix[MAX_PREFIX];
};

void lines_terminate(char *block, size_t length)
{
	block[length] = '\0';
	for (char *nul = strchr(block, '\0'); nul < block + length; nul = strchr(nul, '\0'))
		*nul = ' ';
}

static void fill(struct lines *lines)
{
	if (lines->start > 0) {
		lines->end -= lines->start;
		memmove(lines->buffer, lines->buffer + lines->start, lines->end);
		lines->start = 0;
	}
	RESERVE(lines->buffer, lines->capacity, lines->end + BLOCK + 1);
	char *block = lines->buffer + lines->end;
	const size_t length = input_read(lines->input, block, BLOCK);

	lines_terminate(block, length);
	lines->end += length;
	lines->ended = length < BLOCK;
}

struct lines *lines_open(struct input *input)
{
	struct lines *lines = xcalloc(1, sizeof(*lines));

	lines->input = input;
	fill(lines);
	lines->wrap_width = wrapping_find(lines->buffer);
	return lines;
}

void lines_close(struct lines *lines)
{
	free(lines->buffer);
	free(lines);
}

/* A lone carriage return ends a line too, but line numbers count line feeds, as editors do. */
static uint64_t next_number(const struct lines *lines)
{
	const char *rest = lines->buffer + lines->start;

	if (lines->line_feeds > 0 || lines->returns == 0 || *rest == '\n')
		return lines->line_feeds + 1;
	return lines->returns + 1;
}

/* Moves a line that was wrapped up to its rest. Returns the new length of the line. */
static size_t rejoin(struct lines *lines, size_t length)
{
	struct slice part = { lines->buffer + lines->start, length };
	const char *rest;

	while (length < PREFIXES_LOOK_AHEAD &&
	       (rest = wrapping_find_rest((struct slice){ lines->buffer + lines->start, length },
					  part, lines->wrap_width)) != NULL) {
		const size_t gap = (size_t)(rest - part.text) - part.length;

		memmove(lines->buffer + lines->start + gap, lines->buffer + lines->start, length);
		lines->start += gap;
		lines->line_feeds++;
		part = (struct slice){ rest, strcspn(rest, "\r\n") };
		length += part.length;
	}
	return length;
}

static char *next_raw(struct lines *lines, struct log_line *line)
{
	size_t length = 0;

	for (;;) {
		length += strcspn(lines->buffer + lines->start + length, "\r\n");
		if (length > MAX_LINE) {
			lines->too_long = next_number(lines);
			return NULL;
		}
		if (lines->start + length + PREFIXES_LOOK_AHEAD < lines->end || lines->ended)
			break;
		fill(lines);
	}
	if (lines->start == lines->end)
		return NULL;
	line->number = next_number(lines);
	if (lines->wrap_width != 0)
		length = rejoin(lines, length);

	char *text = lines->buffer + lines->start;

	line->raw_length = length;
	line->unended = text[length] == '\0';
	lines->line_feeds += text[length] == '\n';
	lines->returns += text[length] == '\r';
	lines->start += length + !line->unended;
	text[length] = '\0';
	return text;
}

/* The forms of ECMA-48: a control sequence, a command such as a link, or a short escape. */
static const char *skip_escape(const char *text)
{
	const char kind = *++text;

	if (kind == ']') {
		text += strcspn(text, "\a\x1b");
		return text + (*text == '\a');
	}
	const char last_middle = kind == '[' ? '?' : '/';

	text += kind == '[';
	while (*text >= ' ' && *text <= last_middle)
		text++;
	return text + (*text != '\0');
}

/* Removes colour codes, zero-width characters and trailing blanks. No-break spaces become plain. */
static void strip_invisible(char *text)
{
	char *to = text + strcspn(text, FIRST_BYTES);

	for (const char *from = to; *from != '\0';) {
		if (*from == ESCAPE) {
			from = skip_escape(from);
		} else if (starts_with(from, NO_BREAK_SPACE)) {
			from += strlen(NO_BREAK_SPACE);
			*to++ = ' ';
		} else if (starts_with(from, ZERO_WIDTH_SPACE) ||
			   starts_with(from, BYTE_ORDER_MARK)) {
			from += strlen(BYTE_ORDER_MARK);
		} else {
			*to++ = *from++;
		}
	}
	while (to > text && is_blank(to[-1]))
		to--;
	*to = '\0';
}

bool lines_next(struct lines *lines, struct log_line *line)
{
	char *text;

	while ((text = next_raw(lines, line)) != NULL) {
		if (*text != '\0')
			text = prefixes_skip_error_record(text, lines->buffer + lines->start);
		strip_invisible(text);
		lines->prefixed = prefixes_skip_known(text);
		const char *bare = prefixes_skip_like(lines->prefixed, lines->prefix);

		line->text = prefixes_skip_mark(bare);
		line->marked = line->text != bare || (lines->prefixed > text && *text == '>');
		if (*line->text != '\0')
			return true;
	}
	return false;
}

size_t lines_wrap_width(const struct lines *lines)
{
	return lines->wrap_width;
}

uint64_t lines_too_long(const struct lines *lines)
{
	return lines->too_long;
}

void lines_learn_prefix(struct lines *lines, const char *heading)
{
	size_t length = (size_t)(heading - lines->prefixed);

	if (length >= MAX_PREFIX)
		length = 0;
	memcpy(lines->prefix, lines->prefixed, length);
	lines->prefix[length] = '\0';
}
