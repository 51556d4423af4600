/* The traces that the viewer was given, read one by one or as one build, and their comparisons. */
#ifndef DATA_TRACES_H
#define DATA_TRACES_H

#include "common/compare/comparison.h"
#include "tui/data/drill_path.h"

struct traces;

/* How the paths are looked at. */
struct compare_mode {
	bool compare;
	size_t other; /* the path that is compared with the first */
	bool swapped;
};

/* What titles say of a trace. */
struct trace_counts {
	size_t units; /* of one run */
	bool several_files;
	struct value overhead; /* the recorder's own cost */
};

/* Where a place's figures come from. It lasts until the next reload. */
struct dataset {
	struct comparison *comparison; /* NULL unless there are two sides */
	size_t side_count;
	struct trace *traces[2];
	size_t indexes[2]; /* for marks */
	struct trace_counts counts[2];
	bool swapped;
	uint32_t generation; /* rises with each reload */
};

/* Borrows the paths, and reads nothing yet. */
struct traces *traces_new(const char *const *paths, size_t count, bool follow);
void traces_free(struct traces *traces);

size_t traces_path_count(const struct traces *traces);
bool traces_follows(const struct traces *traces);
void traces_follow(struct traces *traces, bool follow);

/*
 * Both change nothing if they fail. Then `*error` is a line for the caller to free, or NULL if they
 * were cancelled.
 */
bool traces_load(struct traces *traces, const struct compare_mode *compare_mode,
		 const struct progress *progress, char **error);
bool traces_reload(struct traces *traces, const struct progress *progress, char **error);

/* The viewpoint must have been provided. */
struct dataset traces_dataset(struct traces *traces, const struct compare_mode *compare_mode,
			      const struct drill_path *drill);

bool dataset_equal(const struct dataset *left, const struct dataset *right);
/* Does either side name a label of this kind? */
bool dataset_has(const struct dataset *dataset, enum label_kind kind);
/* Can all of it be read with no wait worth a mention? */
bool dataset_is_small(const struct dataset *dataset);
/* Raw. */
const char *dataset_name(const struct dataset *dataset, enum side side);

#endif
