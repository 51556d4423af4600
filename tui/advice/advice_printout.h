/* Writes advice to a file as text, Markdown or JSON. */
#ifndef ADVICE_ADVICE_PRINTOUT_H
#define ADVICE_ADVICE_PRINTOUT_H

#include "common/advice/advice.h"
#include "tui/output/printout.h"

/* What to write. Every pointer is borrowed. */
struct advice_printout {
	const struct trace *trace;
	const struct advice *advice;
	size_t first, count;		 /* of the items to write; there may be fewer */
	bool skips_repeats;		 /* in text and Markdown without evidence */
	const struct evidence *evidence; /* one for each item, or NULL */
	size_t width;			 /* columns that text should fit in; 0 keeps whole names */
};

bool advice_printout_has_format(enum printout_format format);
void advice_printout_write(const struct advice_printout *printout, enum printout_format format,
			   FILE *file);
/* For advice_printout_write. */
void advice_json_write(const struct advice_printout *printout, FILE *file);

#endif
