/* Writes a history as text, Markdown or JSON. */
#ifndef HISTORY_HISTORY_PRINTOUT_H
#define HISTORY_HISTORY_PRINTOUT_H

#include "common/history/origin.h"
#include "tui/output/printout.h"

struct history_printout {
	const struct series *series;
	struct sort sort;
	size_t top;   /* 0 leaves it to the format */
	size_t width; /* columns that text should fit in; 0 keeps whole names */

	/* Set by history_printout_write. */
	struct origin *origins; /* of each change of the total */
	uint32_t *rows;
	size_t row_count;
};

bool history_printout_has_format(enum printout_format format);
/* False if cancelled, and then nothing is written. The caller checks the file for errors. */
bool history_printout_write(struct history_printout printout, enum printout_format format,
			    FILE *file, const struct progress *progress);

/* The writer in history_json.c. */
void history_json(const struct history_printout *printout, FILE *file);

#endif
