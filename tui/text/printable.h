/* Makes raw bytes from a file safe to show on a terminal, and measures and cuts such text. */
#ifndef TEXT_PRINTABLE_H
#define TEXT_PRINTABLE_H

#include <stdbool.h>
#include <stddef.h>

/* Is the locale's encoding UTF-8? If not, what goes to a terminal is ASCII. */
bool printable_utf8(void);
/* "…" or "..." */
const char *printable_ellipsis(void);

/*
 * A copy, for the caller to free, in which control characters, marks that reorder or hide text,
 * invalid UTF-8 and what the locale cannot show are spelled out: \n, \x1b, \u202e.
 */
char *printable(const char *raw);
/* The same for a file that is UTF-8 whatever the locale. */
char *printable_in_file(const char *raw);

/* The functions below take text that is already printable. */

size_t printable_width(const char *text);
/* How many bytes of its start fit in `width` columns. Combining marks stay with their base. */
size_t printable_prefix(const char *text, size_t width);
/* The longest end that fits in `width` columns. */
const char *printable_suffix(const char *text, size_t width);

enum cut {
	CUT_END,
	CUT_START, /* for paths */
	CUT_MIDDLE,
};

/* A copy of at most `width` columns, with an ellipsis for what was cut. It is not padded. */
char *printable_fit(const char *text, size_t width, enum cut cut);

#endif
