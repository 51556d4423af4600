/* A stream's ids as labels. The subjects' table, the bulk of a build, are read on first use. */
#ifndef TRACE_ID_TABLE_H
#define TRACE_ID_TABLE_H

#include "common/trace/datafile_private.h"

enum id_series {
	IDS_OF_TIMERS,
	IDS_OF_COUNTERS,
	IDS_OF_SUBJECTS,
	ID_SERIES_COUNT,
};

struct id_table *id_table_new(void);
void id_table_free(struct id_table *table);

/* Reads timers and counters, and adds their kinds to `kinds`. False if it breaks the format. */
bool id_table_read_timers(struct id_table *table, struct pt_cursor payload, uint32_t *kinds);
/* Notes a chunk of subjects' names or attributes, to be read when they are first needed. */
void id_table_defer(struct id_table *table, const struct pt_chunk *chunk);

/* LABEL_NONE if the id has no name. Safe on any thread. */
label_id id_table_label(const struct id_table *table, enum id_series series, uint32_t id);
/* Must succeed before id_table_label is asked for a subject; false if cancelled. Any thread. */
bool id_table_load_subjects(struct id_table *table, struct datafile *datafile);
/* Loads the subjects too. Passes over an attribute that refers to an id with no name. */
void id_table_visit_attributes(struct id_table *table, struct datafile *datafile,
			       attribute_visitor *visit, void *context);

#endif
