/* The traces that the viewer was given, read one by one or as one build, and their comparisons. */
#ifndef DATA_TRACES_H
#define DATA_TRACES_H

#include "common/compare/comparison.h"
#include "tui/data/drill_path.h"

struct session;

/* How the paths are looked at. */
struct viewpoint {
	bool compare;
	size_t other; /* the path that is compared with the first */
	bool swapped;
};

/* What titles say of a trace. */
struct census {
	size_t units; /* of one run */
	bool several_files;
	struct value overhead; /* the recorder's own cost */
};

/* Where a place's figures come from. It lasts until the next reload. */
struct origin {
	struct comparison *comparison; /* NULL unless there are two sides */
	size_t side_count;
	struct trace *traces[2];
	size_t indexes[2]; /* for marks */
	struct census census[2];
	bool swapped;
	uint32_t edition; /* rises with each reload */
};

/* Borrows the paths, and reads nothing yet. */
struct session *session_new(const char *const *paths, size_t count, bool follow);
void session_free(struct session *session);

size_t session_path_count(const struct session *session);
bool session_follows(const struct session *session);
void session_follow(struct session *session, bool follow);

/*
 * Both change nothing if they fail. Then `*error` is a line for the caller to free, or NULL if they
 * were cancelled.
 */
bool session_provide(struct session *session, const struct viewpoint *viewpoint,
		     const struct progress *progress, char **error);
bool session_reload(struct session *session, const struct progress *progress, char **error);

/* The viewpoint must have been provided. */
struct origin session_origin(struct session *session, const struct viewpoint *viewpoint,
			     const struct place *place);

bool origin_equal(const struct origin *left, const struct origin *right);
/* Does either side name a label of this kind? */
bool origin_has(const struct origin *origin, enum label_kind kind);
/* Can all of it be read with no wait worth a mention? */
bool origin_is_small(const struct origin *origin);
/* Raw. */
const char *origin_name(const struct origin *origin, enum side side);

#endif
