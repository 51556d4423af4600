/* A datafile is all that was read from one file. Importers fill one; a trace is made of them. */
#ifndef TRACE_DATAFILE_H
#define TRACE_DATAFILE_H

#include <sys/stat.h>

#include "common/steps/build.h"
#include "common/trace/trace.h"

struct datafile;

/* `path` is copied. One thread at a time may fill a datafile. */
struct datafile *datafile_new(const char *path);
struct datafile *datafile_retain(struct datafile *datafile);
void datafile_release(struct datafile *datafile);
const char *datafile_path(const struct datafile *datafile);
size_t datafile_unit_count(const struct datafile *datafile);
/* It has no unit and no build. */
bool datafile_is_empty(const struct datafile *datafile);

/*
 * Adds a finished unit of run 0 with a compact copy of `tree`, which holds self figures. The
 * caller may then set the unit's fields; the pointer lasts as long as the datafile. A tree that
 * is `too_deep` fails the datafile.
 */
struct unit *datafile_add_unit(struct datafile *datafile, const char *name,
			       const struct tree *tree);
/* More additions to the unit last added, for one too large to build whole. Paths may repeat. */
void datafile_extend_unit(struct datafile *datafile, const struct tree *tree);
/*
 * For the caller to fill in: what a thread of the unit last added was in. That unit is
 * unfinished.
 */
struct open_work *datafile_add_open_work(struct datafile *datafile);
/* Takes over the build, and finishes it. */
void datafile_add_build(struct datafile *datafile, struct build *build);
void datafile_add_attribute(struct datafile *datafile, const struct attribute *attribute);
/* Replaces the key's value, if it has one. */
void unit_set_meta(struct unit *unit, const char *key, const char *value);

/* Something was lost or is in doubt. The text needs no file name and no final stop. */
void datafile_warn(struct datafile *datafile, const char *format, ...) PRINTF_LIKE(2, 3);
/* The file cannot be used at all. The first cause is kept. */
void datafile_fail(struct datafile *datafile, const char *format, ...) PRINTF_LIKE(2, 3);
/* Not while a query runs, as that may add to them. */
const struct warnings *datafile_warnings(const struct datafile *datafile);
/* The cause, without the path; NULL if it has not failed. */
const char *datafile_failure(const struct datafile *datafile);

/* What is known of the file itself. */
struct datafile_facts {
	struct stat status;    /* when it was read */
	bool merged;	       /* `ptview merge` wrote it, so the reports in it are copies */
	bool has_unknown_data; /* which a later release wrote, and a saved copy would lack */
	bool unfinished;       /* its last stream has no end */
	uint64_t sound_size;   /* then, where the last whole chunk ends */
	int32_t writer_pid;    /* and the process that is still writing it, or 0 */
};

struct datafile_facts *datafile_facts(struct datafile *datafile);
/* Lets go of the file's descriptor. A query will open the file again by its path. */
void datafile_close_file(struct datafile *datafile);

size_t trace_datafile_count(const struct trace *trace);
struct datafile *trace_datafile(const struct trace *trace, size_t index);
/* Takes over the datafiles, though not the array. */
struct trace *trace_from_datafiles(const char *name, struct datafile *const *datafiles,
				   size_t count);
/* A warning about something other than one of its datafiles. A saved copy of the trace keeps it. */
void trace_warn(struct trace *trace, const char *about, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for one that tells of no loss, and so is not saved. */
void trace_remark(struct trace *trace, const char *about, const char *format, ...)
	PRINTF_LIKE(3, 4);

#endif
