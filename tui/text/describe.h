/*
 * Phrases that the screen and the printed formats share. They may hold raw bytes from a file.
 * The caller frees every string that is not const.
 */
#ifndef TEXT_DESCRIBE_H
#define TEXT_DESCRIBE_H

#include "common/compare/locations.h"
#include "common/query/query.h"
#include "common/trace/builds.h"

/* The name of its grouping, such as "timer"; or else "counter" or "remainder". */
const char *describe_kind(enum label_kind kind);
/* As measure_name, but spelled as in a sentence: "CPU". */
const char *describe_measure(struct measure measure);
/* Its name for people, and the file of a static function: "helper (src/a.c)". */
char *describe_label(label_id label);
/* "src/vm.c:120" */
char *describe_location(struct location location);
/* Does its name end with the location, as that of a declaration with no other name does? */
bool describe_name_holds(label_id label, struct location location);
/*
 * What to put beside a row's name: "src/vm.c:120", or "src/vm.c:120 +2" if it has more locations.
 * If `locations` is NULL, just the file of a static function. NULL if there is nothing to add.
 */
char *describe_place(const struct locations *locations, const struct table *table, uint32_t row);
/* "function main, timer ira"; empty for a scope that keeps everything. */
char *describe_scope(const struct scope *scope);
/* "still open in a.c, function main: backend > ira, for 2.50 s" */
char *describe_open_work(const struct open_work *work);
/* "Optimizer > GVNPass": the path without the pass managers along it. */
char *describe_open_timers(const struct strings *timers);
/* The ending of a counted noun: "s", or nothing for 1. */
const char *describe_plural(size_t count);

/*
 * "12.0 s wall, 22.8 s CPU, 1.9 of 2 cores busy, compilers 93%", as far as that is known. The parts
 * come in falling order of need. NULL if the trace has no build; else the caller frees it.
 */
char *describe_build(const struct builds_summary *summary);

#endif
