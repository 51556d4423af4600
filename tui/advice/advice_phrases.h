/*
 * Advice in words, for the screen and the printed formats. Unless it is said to be printable, text
 * may hold raw bytes from a file. The caller frees it.
 */
#ifndef ADVICE_ADVICE_PHRASES_H
#define ADVICE_ADVICE_PHRASES_H

#include "common/advice/advice.h"
#include "tui/text/number.h"

#define ADVICE_BOUND_MARK "<= "

/* "1.10 s", or "<= 1.10 s" for an upper bound. */
struct number advice_phrases_amount(const struct advice_item *item);
/* "at most 1.10 s of wall time" */
char *advice_phrases_saving(const struct advice *advice, const struct advice_item *item);
/* "util/codecs.h:18: drop #include <mutex> if it can go (15 units get it another way)" */
char *advice_phrases_sentence(const struct advice_item *item);
/* The same, printable, in at most `width` columns. It loses its least needed words first. */
char *advice_phrases_fit(const struct advice_item *item, size_t width);

/* "The compilers took 34.2 s of CPU time. The savings overlap, so do not add them up." */
char *advice_phrases_opening(const struct advice *advice);
/* Adds what could not be weighed in this trace, and how to get that. */
void advice_phrases_add_gaps(struct strings *lines, const struct advice *advice,
			     const struct trace *trace);

#endif
