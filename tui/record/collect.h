/* Collects the traces that a build's compilers wrote, names their units, and saves them as one. */
#ifndef RECORD_COLLECT_H
#define RECORD_COLLECT_H

#include <sys/resource.h>

#include "tui/record/compilers/job.h"
#include "tui/record/compiles.h"

struct collected;

/* `jobs` must outlive the result. */
struct collected *collect_units(const char *folder, const struct jobs *jobs);
void collect_free(struct collected *collected);

size_t collect_unit_count(const struct collected *collected);
/* Trial compiles, such as those of configure. They are not among the units. */
size_t collect_probe_count(const struct collected *collected);

/* What went wrong other than with one compile. The caller may add to them; they are saved. */
struct warnings *collect_warnings(struct collected *collected);

/*
 * Joins the units to the build that was watched, and gives that its losses and its commit. `set`
 * and `usage` must outlive `collected`. `last_resort` is as for losses_find.
 */
void collect_join(struct collected *collected, struct watched_set *set, const struct rusage *usage,
		  const struct untouched_list *notes, const char *last_resort);

/* Then writes the units and the build to an empty file, as one run. 0, or -1 and errno. */
int collect_save(struct collected *collected, int fd, uint32_t run);

#endif
