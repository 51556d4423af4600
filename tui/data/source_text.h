/* Finds a source file that a trace names, and reads a few of its lines. */
#ifndef DATA_SOURCE_TEXT_H
#define DATA_SOURCE_TEXT_H

#include "common/trace/trace.h"

struct source_text {
	char *path;	      /* absolute, or beginning with "./" */
	const char *problem;  /* why it cannot be read; else NULL */
	const char *doubt;    /* why it may not be the file that was compiled; else NULL */
	struct strings lines; /* raw bytes, with tabs expanded and long lines cut */
};

/*
 * Looks where the file was compiled, and then in the current directory. `file` is a
 * LABEL_SOURCE_FILE or a header. Reads no lines.
 */
struct source_text source_text_find(struct trace *trace, label_id file);
/* Reads up to `count` lines from line `first` on, counted from 1. May set `problem`. */
void source_text_read(struct source_text *text, uint32_t first, uint32_t count);
void source_text_free(struct source_text *text);

#endif
