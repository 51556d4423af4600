/* Collects the points of a growth fit: each timer's time in each function that has a size. */
#ifndef QUERY_GROWTH_SAMPLES_H
#define QUERY_GROWTH_SAMPLES_H

#include "common/query/growth.h"

struct growth_sampling {
	const struct scope *scope; /* may be NULL */
	label_id timer;		   /* LABEL_NONE for all */
	enum metric metric;
	/* Called on the workers, with the point's function, unit, size and amount filled in. */
	void (*take)(void *context, unsigned worker, label_id timer,
		     const struct growth_point *point);
	void *context;
};

/* Returns false if cancelled. */
bool growth_samples_take(struct trace *trace, const struct growth_sampling *sampling,
			 const struct progress *progress);

#endif
