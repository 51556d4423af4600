/*
 * Names for the units of a log. Few reports name their source. An echoed command does, but in a
 * parallel build the nearest is often another job's; so commands are believed only where they and
 * the reports take strict turns through the whole log.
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
/* The log is known to mix the output of several jobs. */
void unit_names_distrust(struct unit_names *names);
/* `name` is the one that the report gives, or LABEL_NONE. */
void unit_names_add_unit(struct unit_names *names, struct unit *unit, uint64_t line, label_id name);
/* Gives every unit a name of its own: its source, else `path`; numbered where several share one. */
void unit_names_apply(struct unit_names *names, const char *path);

#endif
