#include "common/import/log/lines.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/import/log/prefixes.h"

#define MAX_LINE ((size_t)LINES_MAX_MEBIBYTES << 20)
#define MAX_PREFIX 256
#define BLOCK 65536

struct lines {
	struct input *input;
	char *buffer; /* unread from `start` to `end`, where a NUL stands */
	size_t capacity, start, end;
	bool ended;
	uint64_t line_feeds, returns, too_long;
	const char *prefixed; /* the last line, before the learnt prefix was taken off */
	char prefix[MAX_PREFIX];
};

/* Reads on, turning stray NULs into spaces. */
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

	block[length] = '\0';
	for (char *nul = strchr(block, '\0'); nul < block + length; nul = strchr(nul, '\0'))
		*nul = ' ';
	lines->end += length;
	lines->ended = length < BLOCK;
}

struct lines *lines_open(struct input *input)
{
	struct lines *lines = xcalloc(1, sizeof(*lines));

	lines->input = input;
	fill(lines);
	return lines;
}

void lines_close(struct lines *lines)
{
	free(lines->buffer);
	free(lines);
}

/* A lone return ends a line too, as progress bars use it; but editors count line feeds. */
static uint64_t next_number(const struct lines *lines)
{
	const char *rest = lines->buffer + lines->start;

	if (lines->line_feeds > 0 || lines->returns == 0 || *rest == '\n')
		return lines->line_feeds + 1;
	return lines->returns + 1;
}

static char *next_raw(struct lines *lines, struct line *line)
{
	size_t length = 0;

	for (;;) {
		length += strcspn(lines->buffer + lines->start + length, "\r\n");
		if (length > MAX_LINE) {
			lines->too_long = next_number(lines);
			return NULL;
		}
		if (lines->start + length + CLEAN_LOOK_AHEAD < lines->end || lines->ended)
			break;
		fill(lines);
	}
	if (lines->start == lines->end)
		return NULL;
	char *text = lines->buffer + lines->start;

	line->number = next_number(lines);
	line->unended = text[length] == '\0';
	lines->line_feeds += text[length] == '\n';
	lines->returns += text[length] == '\r';
	lines->start += length + !line->unended;
	text[length] = '\0';
	return text;
}

bool lines_next(struct lines *lines, struct line *line)
{
	char *text;

	while ((text = next_raw(lines, line)) != NULL) {
		if (*text != '\0')
			text = clean_error_record(text, lines->buffer + lines->start);
		clean_line(text);
		lines->prefixed = clean_skip_known_prefixes(text);
		line->text = clean_skip_prefix_like(lines->prefixed, lines->prefix);
		if (*line->text != '\0')
			return true;
	}
	return false;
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
