#include "tui/text/printable.h"

#include <inttypes.h>
#include <langinfo.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "common/base/alloc.h"
#include "tui/text/unicode.h"

#define LONGEST_ESCAPE sizeof("\\U0010ffff")

enum repertoire {
	REPERTOIRE_ASCII,
	REPERTOIRE_LOCALE, /* what the C library knows the width of */
	REPERTOIRE_UNICODE,
};

bool printable_utf8(void)
{
	return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

const char *printable_ellipsis(void)
{
	return printable_utf8() ? "…" : "...";
}

/* A combining mark with no base would join whatever was drawn before the text. */
static bool can_show(struct unicode_char character, enum repertoire repertoire, bool has_base)
{
	if (!character.valid || unicode_is_unsafe(character.code))
		return false;
	if (character.code < 0x80 || repertoire == REPERTOIRE_UNICODE)
		return true;
	return repertoire == REPERTOIRE_LOCALE &&
	       wcwidth((wchar_t)character.code) >= (has_base ? 0 : 1);
}

static size_t spell_out(struct unicode_char character, char *out)
{
	const uint32_t code = character.code;

	if (code == '\n' || code == '\t' || code == '\r')
		return (size_t)sprintf(out, "\\%c", code == '\n' ? 'n' : code == '\t' ? 't' : 'r');
	if (character.length == 1)
		return (size_t)sprintf(out, "\\x%02" PRIx32, code);
	if (code <= 0xffff)
		return (size_t)sprintf(out, "\\u%04" PRIx32, code);
	return (size_t)sprintf(out, "\\U%08" PRIx32, code);
}

static char *made_safe(const char *raw, enum repertoire repertoire)
{
	size_t length = 0, capacity = strlen(raw) + LONGEST_ESCAPE;
	char *safe = xmalloc(capacity);

	while (*raw != '\0') {
		RESERVE(safe, capacity, length + LONGEST_ESCAPE);
		if (*raw >= ' ' && *raw <= '~') {
			safe[length++] = *raw++;
			continue;
		}

		const struct unicode_char character = unicode_next(raw);

		if (can_show(character, repertoire, length > 0)) {
			memcpy(safe + length, raw, character.length);
			length += character.length;
		} else {
			length += spell_out(character, safe + length);
		}
		raw += character.length;
	}
	safe[length] = '\0';
	return safe;
}

char *printable(const char *raw)
{
	return made_safe(raw, printable_utf8() ? REPERTOIRE_LOCALE : REPERTOIRE_ASCII);
}

char *printable_in_file(const char *raw)
{
	return made_safe(raw, REPERTOIRE_UNICODE);
}

/* Moves past one character and returns its width. */
static size_t step(const char **text)
{
	if ((unsigned char)**text < 0x80) {
		++*text;
		return 1;
	}

	const struct unicode_char character = unicode_next(*text);
	const int width = wcwidth((wchar_t)character.code);

	*text += character.length;
	return width < 0 ? 1 : (size_t)width;
}

size_t printable_width(const char *text)
{
	size_t width = 0;

	while (*text != '\0')
		width += step(&text);
	return width;
}

size_t printable_prefix(const char *text, size_t width)
{
	const char *end = text, *next = text;

	for (size_t used = 0; *next != '\0' && (used += step(&next)) <= width;)
		end = next;
	return (size_t)(end - text);
}

const char *printable_suffix(const char *text, size_t width)
{
	size_t left = printable_width(text);

	while (left > width)
		left -= step(&text);
	for (const char *next = text; *next != '\0' && step(&next) == 0;)
		text = next;
	return text;
}

char *printable_fit(const char *text, size_t width, enum cut cut)
{
	if (printable_width(text) <= width)
		return xstrdup(text);

	const char *ellipsis = printable_ellipsis();
	const size_t ellipsis_width = printable_width(ellipsis);

	if (width <= ellipsis_width)
		return xstrndup(ellipsis, printable_prefix(ellipsis, width));

	const size_t room = width - ellipsis_width;
	const size_t tail = cut == CUT_START ? room : cut == CUT_MIDDLE ? room / 2 : 0;

	return xasprintf("%.*s%s%s", (int)printable_prefix(text, room - tail), text, ellipsis,
			 printable_suffix(text, tail));
}
