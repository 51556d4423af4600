/* What one file gave. Importers fill a source; a trace is made of sources. */
#ifndef TRACE_DATAFILE_H
#define TRACE_DATAFILE_H

#include <sys/stat.h>

#include "common/trace/merged_from.h"
#include "common/trace/trace.h"

struct source;

/* `path` is copied. One thread at a time may fill a source. */
struct source *source_new(const char *path);
struct source *source_retain(struct source *source);
void source_release(struct source *source);
const char *source_path(const struct source *source);
size_t source_unit_count(const struct source *source);

/*
 * Adds a finished unit of run 0 with a compact copy of `tree`, which holds self figures. The
 * caller may then set the unit's fields; the pointer lasts as long as the source. A tree that
 * is `too_deep` fails the source.
 */
struct unit *source_add_unit(struct source *source, const char *name, const struct tree *tree);
/* More additions to the unit last added, for one too large to build whole. Paths may repeat. */
void source_extend_unit(struct source *source, const struct tree *tree);
void source_add_attribute(struct source *source, const struct attribute *attribute);
/* Replaces the key's value, if it has one. */
void unit_set_meta(struct unit *unit, const char *key, const char *value);

/* Something was lost or is in doubt. The text needs no file name and no final stop. */
void source_warn(struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);
/* The file cannot be used at all. The first cause is kept. */
void source_fail(struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);
/* Not while a query runs, as that may add to them. */
const struct warnings *source_warnings(const struct source *source);
/* The cause, without the path; NULL if it has not failed. */
const char *source_failure(const struct source *source);

/* What is known of the file itself. */
struct source_facts {
	struct stat status; /* when it was read */
	struct merged_from merged_from;
	bool has_unknown_data; /* which a later release wrote, and a saved copy would lack */
	bool unfinished;       /* its last stream has no end */
	uint64_t sound_size;   /* then, where the last whole chunk ends */
	int32_t writer_pid;    /* and the process that is still writing it, or 0 */
};

struct source_facts *source_facts(struct source *source);
/* Lets go of the file's descriptor. A query will open the file again by its path. */
void source_close_file(struct source *source);

size_t trace_source_count(const struct trace *trace);
struct source *trace_source(const struct trace *trace, size_t index);
/* Takes over the sources, though not the array. */
struct trace *trace_from_sources(const char *name, struct source *const *sources, size_t count);
/* A warning about something other than one of its sources. A saved copy of the trace keeps it. */
void trace_warn(struct trace *trace, const char *about, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for one that tells of no loss, and so is not saved. */
void trace_remark(struct trace *trace, const char *about, const char *format, ...)
	PRINTF_LIKE(3, 4);

#endif
