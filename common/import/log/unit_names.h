/*
 * Names for the units of a log. Few reports name their source. An echoed command does, but in a
 * parallel build the nearest is often another job's; so commands are believed only where they and
 * the reports take strict turns through the whole log.
 */
#ifndef LOG_UNIT_NAMES_H
#define LOG_UNIT_NAMES_H

#include "common/import/log/lines.h"
#include "common/trace/trace.h"

struct naming;

struct naming *naming_new(void);
void naming_free(struct naming *naming);

/* Takes note of the line if it announces a compilation. */
void naming_read(struct naming *naming, const struct line *line);
/* The log is known to mix the output of several jobs. */
void naming_distrust(struct naming *naming);
/* `name` is the one that the report gives, or LABEL_NONE. */
void naming_add_unit(struct naming *naming, struct unit *unit, uint64_t line, label_id name);
/* Gives every unit a name of its own: its source, else `path`; numbered where several share one. */
void naming_apply(struct naming *naming, const char *path);

#endif
