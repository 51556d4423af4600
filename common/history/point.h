/* One trace of a history. The trace itself is not kept: it is read again when it is needed. */
#ifndef HISTORY_POINT_H
#define HISTORY_POINT_H

#include <time.h>

#include "common/query/table.h"
#include "common/trace/trace.h"

/* A row with less of the total than this is no part. */
#define PART_LEAST_SHARE 0.001

/* The ways in which a point's time is divided, to tell a real change from a slow machine. */
enum division {
	DIVISION_TIMERS,
	DIVISION_UNITS,
	DIVISION_SOURCE, /* only of a build of a few units, as it is costly to read */
	DIVISION_COUNT,
};

struct point_part {
	label_id label;
	int64_t elapsed, cpu; /* self time */
};

struct point_parts {
	struct point_part *items; /* NULL if the point is not divided in this way */
	size_t count;
};

/* Its strings are raw bytes. */
struct point {
	char *path;
	const char *name;	  /* the path, or its end */
	char *label;		  /* the start of its commit, or else its name */
	char *commit;		  /* or NULL */
	char *recorded;		  /* ISO 8601, UTC; or NULL */
	struct timespec modified; /* of the file */
	char *skipped;		  /* why it is left out of every series; or NULL */
	char *loss;		  /* the first thing that it lacks or is in doubt about; or NULL */
	size_t units;		  /* of one run */
	uint32_t runs;
	struct table *timers; /* the flat list, with no scope; NULL if it could not be read */
	struct point_parts parts[DIVISION_COUNT];
};

/* Fills in a point that has only its path, but for its name and label. Safe on any thread. */
void point_read(struct point *point);
void point_free(struct point *point);
/* As load_trace, but `*error` does not name the path. */
struct trace *point_trace(const struct point *point, const struct progress *progress, char **error);

#endif
