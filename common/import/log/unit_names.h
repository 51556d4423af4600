/*
 * Names the units of a log. Few reports name their source file. An echoed compile command does, but
 * in a parallel build the nearest command is often another job's. So commands are used only if
 * commands and reports strictly alternate through the whole log.
 */
#ifndef LOG_UNIT_NAMES_H
#define LOG_UNIT_NAMES_H

#include "common/import/log/lines.h"
#include "common/trace/trace.h"

struct unit_names;

/* With more commands than `max_units`, none is used. */
struct unit_names *unit_names_new(size_t max_units);
void unit_names_free(struct unit_names *names);

/* Takes note of the line if it announces a compilation. */
void unit_names_read(struct unit_names *names, const struct log_line *line);
/* The log mixes the output of several jobs, so its commands must not be used. */
void unit_names_distrust(struct unit_names *names);
/* `name` is the one that the report gives, or LABEL_NONE. */
void unit_names_add_unit(struct unit_names *names, struct unit *unit, uint64_t line, label_id name);
/* Names each unit after its source file, or else `path`. Equal names get "#1", "#2" and so on. */
void unit_names_apply(struct unit_names *names, const char *path);

#endif
