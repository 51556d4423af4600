/* Writes advice to a file as text, Markdown or JSON. */
#ifndef ADVICE_ADVICE_PRINTOUT_H
#define ADVICE_ADVICE_PRINTOUT_H

#include <stdio.h>

#include "common/advice/advice.h"

/* What to write. Every pointer is borrowed. */
struct advice_printout {
	struct trace *trace;
	const struct advice *advice;
	size_t first, count;		 /* of the items to write */
	const struct evidence *evidence; /* one for each of those, or NULL */
	size_t width;			 /* columns that text should fit in; 0 keeps whole names */
};

void advice_printout_json(const struct advice_printout *printout, FILE *file);

#endif
