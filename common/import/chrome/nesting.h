/*
 * Turns spans into a unit's tree. Each instant is charged to the path of all spans that contain it,
 * ordered by start. Of two equal spans, the later in the file is the outer. A span that ends after
 * its parent is therefore cut in two, and both keep their exact totals.
 */
#ifndef CHROME_NESTING_H
#define CHROME_NESTING_H

#include "common/import/chrome/span_set.h"
#include "common/trace/datafile.h"

#define NESTING_RECENT_BITS 10

/* Where the spans of a lane go in the tree. Zeroed, at its root. */
struct lane_place {
	label_id aside;		 /* a timer, or LABEL_NONE */
	const struct lane *path; /* spans of another lane, outermost first; or NULL */
	int64_t replaces;	 /* so much of the self time of the last of those */
};

/* Set `datafile` and `events`, and zero the rest. It is reused for one unit after another. */
struct nesting {
	struct datafile *datafile;
	struct llvm_events *events;

	const char *unit_name;
	struct unit *unit; /* once its first piece has gone to the datafile */
	uint32_t unit_number;
	struct tree piece; /* a large tree is built and handed to the datafile in pieces */
	/* Nodes of the piece by a hash of parent and label. Any may be stale. */
	uint32_t recent_children[1 << NESTING_RECENT_BITS];
	struct lane_place place; /* of the current lane */
	struct open_span *open;
	size_t lane_depth, depth, open_capacity;
	int64_t now;
	size_t spans, cuts;
};

/* `name` is borrowed until nesting_end_unit. */
void nesting_begin_unit(struct nesting *nesting, const char *name);
/* May fail the datafile. */
void nesting_add_lane(struct nesting *nesting, const struct lane *lane, struct lane_place place);
/* Adds the total events under the timer `branch`. Each is an aside, as they overlap each other. */
void nesting_add_totals(struct nesting *nesting, const struct chrome_process *process,
			label_id branch);
/* `partial` says that the spans may lack some of the unit's time. */
struct unit *nesting_end_unit(struct nesting *nesting, bool partial);
void nesting_free(struct nesting *nesting);

#endif
