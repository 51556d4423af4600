/* Makes a unit of each process of a trace. */
#ifndef CHROME_CHROME_UNITS_H
#define CHROME_CHROME_UNITS_H

#include "common/import/chrome/span_set.h"
#include "common/trace/datafile.h"

/* `epoch_seconds` is when the trace began, or 0 if it does not say. */
void chrome_units_add(struct datafile *datafile, struct span_set *set, int64_t epoch_seconds);

#endif
