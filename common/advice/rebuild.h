/* The cost of touching a header: the units that it would rebuild. */
#ifndef ADVICE_REBUILD_H
#define ADVICE_REBUILD_H

#include "common/trace/trace.h"
#include "common/tree/metric.h"

/* In the mean of the runs. */
struct rebuild {
	uint32_t unit_count;
	int64_t time, total; /* of those units, and of all */
	bool is_lower_bound; /* a unit with no include graph may have the header unseen */
};

/* False if cancelled. */
bool rebuild_find(struct trace *trace, label_id header, enum metric clock, struct rebuild *rebuild,
		  const struct progress *progress);

#endif
