/* Writes traces as one compressed .pt file. */
#ifndef TRACE_SAVE_H
#define TRACE_SAVE_H

#include "common/steps/build.h"
#include "common/trace/trace.h"

struct save;

/* Changes to a unit on its way out. */
struct unit_edit {
	const char *name; /* NULL keeps it */
	uint32_t run;
	const struct figures *whole; /* NULL keeps it */
	const struct strings *meta;  /* keys and values to add or replace; may be NULL */
	/* May change the unit's tree just before it is written. May be NULL. */
	void (*complete)(void *context, struct tree *tree);
	void *context;
	int64_t died_ns; /* CLOCK_MONOTONIC when its process ended, which ends its open work; or 0
			  */
	/* Renames the subjects and source files; may be NULL. It may call save_attribute. */
	label_id (*relabel)(void *context, label_id label);
	void *relabel_context;
};

/* Starts a temporary file beside `path`. On failure returns NULL and sets errno. */
struct save *save_begin(const char *path);
/* The same, but writes to an empty file that is open, and leaves it open. */
struct save *save_begin_on(int fd);
/* `edit` may be NULL. What was open in the unit goes with it. */
void save_unit(struct save *save, struct trace *trace, size_t index, const struct unit_edit *edit);
void save_build(struct save *save, const struct build *build, uint32_t run);
void save_attribute(struct save *save, const struct attribute *attribute);
/* To be shown whenever the file is opened. */
void save_warnings(struct save *save, const struct warnings *warnings);
/* Says that the units are copies, so that they count once beside the files they came from. */
void save_mark_merged(struct save *save);
/* Every unit and build as it is, and every warning that tells of a loss. Returns false if
 * cancelled. */
bool save_trace(struct save *save, struct trace *trace, const struct progress *progress);
/* Puts the file in place, or returns -1 with errno and leaves `path` alone. Frees `save`. */
int save_commit(struct save *save);
void save_abandon(struct save *save);

#endif
