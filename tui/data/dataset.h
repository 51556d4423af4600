/* What a view takes its figures from: one trace, or the two sides of a comparison. */
#ifndef DATA_DATASET_H
#define DATA_DATASET_H

#include "common/compare/comparison.h"
#include "common/trace/builds.h"

/* What the title line says about a trace. */
struct trace_counts {
	size_t units; /* of one run */
	bool several_files;
	bool directories; /* the name of some unit has one */
	struct builds_summary builds;
	struct value overhead; /* the recorder's own cost */
	struct value wall;     /* known if threads were added up */
};

/* Its pointers are borrowed, and last until the traces are reloaded. */
struct dataset {
	struct comparison *comparison; /* NULL unless there are two sides */
	size_t side_count;
	struct trace *traces[2];
	size_t indexes[2]; /* of those traces among all that are open, for marking a row */
	struct trace_counts counts[2];
	bool swapped;
	uint32_t generation; /* rises with each reload */
};

bool dataset_equal(const struct dataset *left, const struct dataset *right);
/* Does either side have a label of this kind? */
bool dataset_has(const struct dataset *dataset, enum label_kind kind);
/* Is it small enough to read in full without a noticeable wait? */
bool dataset_is_small(const struct dataset *dataset);
/* Not yet made printable. */
const char *dataset_name(const struct dataset *dataset, enum side side);

#endif
