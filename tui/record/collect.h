/* Collects the traces that a build's compilers wrote, names their units, and saves them as one. */
#ifndef RECORD_COLLECT_H
#define RECORD_COLLECT_H

#include "common/trace/trace.h"
#include "tui/record/job.h"

struct collected;

/* `jobs` must outlive the result. Adds a note for everything that was lost. */
struct collected *collect_units(const char *folder, const struct jobs *jobs, struct strings *notes);
void collect_free(struct collected *collected);

size_t collect_unit_count(const struct collected *collected);
/* Trial compiles, such as those of configure. They are not among the units. */
size_t collect_probe_count(const struct collected *collected);

/* Writes the units as one run. 0, or -1 and errno. */
int collect_save(struct collected *collected, const char *path, uint32_t run);

#endif
