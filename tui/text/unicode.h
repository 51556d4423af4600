/* Decodes UTF-8 one character at a time, whatever the locale. */
#ifndef TEXT_UNICODE_H
#define TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct unicode_char {
	uint32_t code; /* if not valid: the one byte */
	size_t length;
	bool valid;
};

/* The first character. Overlong forms, surrogates and cut sequences are not valid. */
struct unicode_char unicode_next(const char *text);
/* Is it a control character, or a mark that reorders or hides text? */
bool unicode_is_unsafe(uint32_t code);

#endif
