/*
 * A naive model of a trace, straight from the definitions: a list of paths with their figures,
 * and queries that look at every path for every row. What it returns lasts until the test ends.
 */
#ifndef SUPPORT_REFERENCE_H
#define SUPPORT_REFERENCE_H

#include "common/query/query.h"

#define REFERENCE_MAX_DEPTH 8

struct reference_path {
	label_id unit;
	label_id labels[REFERENCE_MAX_DEPTH];
	size_t depth;
	struct figures self;
	int64_t count; /* of the counter "n" */
	int64_t peak;  /* 0 if the path has none */
};

struct reference {
	struct reference_path *paths;
	size_t count, capacity;
};

void reference_add(struct reference *reference, const struct reference_path *path);

/* One of a few labels of the kind, so that paths meet and recurse. */
label_id reference_random_label(enum label_kind kind, uint64_t *seed);
/* Adds a random unit to the model, and returns a trace of just that unit. */
struct trace *reference_random_unit(struct reference *reference, uint64_t *seed);

/*
 * Fails the test unless `count` random queries of the trace give the model's rows. `figures` has
 * the HAS_ bits to compare; the counter and the peak always are.
 */
void reference_check(const struct reference *reference, struct trace *trace, unsigned figures,
		     int count, uint64_t *seed);

#endif
