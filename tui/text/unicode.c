#include "tui/text/unicode.h"

#include "common/base/alloc.h"

static const struct {
	uint32_t first, last;
} unsafe_ranges[] = {
	{ 0x00, 0x1f },	      /* C0 controls */
	{ 0x7f, 0x9f },	      /* delete and C1 controls */
	{ 0xad, 0xad },	      /* soft hyphen, whose width terminals disagree on */
	{ 0x61c, 0x61c },     /* Arabic letter mark */
	{ 0x200b, 0x200f },   /* zero-width spaces and joiners, direction marks */
	{ 0x2028, 0x202e },   /* line and paragraph separators, direction overrides */
	{ 0x2060, 0x206f },   /* invisible operators, direction isolates */
	{ 0xfeff, 0xfeff },   /* byte-order mark */
	{ 0xfff9, 0xfffb },   /* annotations */
	{ 0xe0000, 0xe007f }, /* tags */
};

struct unicode_char unicode_next(const char *text)
{
	static const uint32_t least_of_length[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char *bytes = (const unsigned char *)text;
	const struct unicode_char lone = { .code = bytes[0],
					   .length = 1,
					   .valid = bytes[0] < 0x80 };

	if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
		return lone;

	const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	uint32_t code = bytes[0] & (0x7fu >> length);

	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return lone;
		code = code << 6 | (bytes[i] & 0x3fu);
	}
	if (code < least_of_length[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return lone;
	return (struct unicode_char){ .code = code, .length = length, .valid = true };
}

bool unicode_is_unsafe(uint32_t code)
{
	for (size_t i = 0; i < COUNT_OF(unsafe_ranges) && code >= unsafe_ranges[i].first; i++)
		if (code <= unsafe_ranges[i].last)
			return true;
	return false;
}
