/* A stream's ids as labels. The subjects' names, the bulk of a build, are read on first use. */
#ifndef TRACE_ID_TABLE_H
#define TRACE_ID_TABLE_H

#include "common/trace/source_private.h"

enum name_series {
	NAMES_OF_TIMERS,
	NAMES_OF_COUNTERS,
	NAMES_OF_SUBJECTS,
	NAME_SERIES_COUNT,
};

struct names *names_new(void);
void names_free(struct names *names);

/* Reads timers and counters, and adds their kinds to `kinds`. False if it breaks the format. */
bool names_read_timers(struct names *names, struct pt_cursor payload, uint32_t *kinds);
/* Notes a chunk of subjects for later. With `payload`, keeps a copy of it. */
void names_defer_subjects(struct names *names, const struct pt_chunk *chunk,
			  const uint8_t *payload);

/* LABEL_NONE if the id has no name. Safe on any thread. */
label_id names_label(const struct names *names, enum name_series series, uint32_t id);
/* Must succeed before names_label is asked for a subject; false if cancelled. Any thread. */
bool names_load_subjects(struct names *names, struct source *source);

#endif
