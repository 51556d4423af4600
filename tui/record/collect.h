/* The units that a build's compilers left, named and described for the trace. */
#ifndef RECORD_COLLECT_H
#define RECORD_COLLECT_H

#include "common/trace/trace.h"
#include "tui/record/job.h"

struct harvest;

/* `jobs` must outlive the result. Adds a note for everything that was lost. */
struct harvest *harvest_gather(const char *folder, const struct jobs *jobs, struct strings *notes);
void harvest_free(struct harvest *harvest);

size_t harvest_unit_count(const struct harvest *harvest);
/* Trial compiles, which are not among the units. */
size_t harvest_probe_count(const struct harvest *harvest);

/* Writes the units as one run. 0, or -1 and errno. */
int harvest_save(struct harvest *harvest, const char *path, uint32_t run);

#endif
