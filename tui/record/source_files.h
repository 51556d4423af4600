/*
 * Names the files of locations and headers as units are named, relative to the project's root. So
 * two checkouts compare, and files of one name in two directories stay apart.
 */
#ifndef RECORD_SOURCE_FILES_H
#define RECORD_SOURCE_FILES_H

#include "common/trace/save.h"

struct source_files;

/* The roots go into `save`, so that a reader can find the files. */
struct source_files *source_files_new(struct save *save);
void source_files_free(struct source_files *files);

/* Call it for every unit first, so that its source keeps its name. `path` is absolute or NULL. */
void source_files_add_unit(struct source_files *files, const char *path, const char *name);
/* Sets the relabelling of `edit`, for the next unit to be saved. `directory` may be NULL. */
void source_files_edit(struct source_files *files, const char *directory, struct unit_edit *edit);

#endif
