/* What one trace opens with: the phase that dominates, and what costs most in it. */
#ifndef EXPLAIN_HOTSPOT_H
#define EXPLAIN_HOTSPOT_H

#include "common/compare/locations.h"

struct hotspot_part {
	label_id label; /* LABEL_NONE if there is none to name */
	int64_t amount;
};

/* It points into no trace. A zeroed struct has nothing to say. */
struct hotspot {
	struct value total; /* of which every amount below is a part */

	/* If this is set, most of the build is no compiler's. Then the amounts are wall time. */
	struct hotspot_part step;
	int64_t outside_compilers; /* 0 if the trace has no unit */

	struct hotspot_part phase; /* none if most of the time is in no known phase */
	struct hotspot_part timer; /* within the phase, by self time */
	/* Within the phase: a header with all that it brings in, or else by its own time. */
	struct hotspot_part subject;
	uint32_t members;	  /* if the subject is a family; else 0 */
	struct location location; /* of the subject; for a header, of an #include of it */
	uint32_t includers;	  /* how many units include that header; 0 if unknown */
	bool source_unread;	  /* the subject was not looked for */
};

/*
 * In `clock`, or in another if the trace lacks it. Finding the subject takes reading every full
 * tree; the rest needs only summaries. False if cancelled.
 */
bool hotspot_find(struct hotspot *hotspot, struct trace *trace, const struct scope *scope,
		  enum metric clock, bool with_source, const struct progress *progress);

/* The step, subject or timer that deserves the first look; or LABEL_NONE. */
label_id hotspot_lead(const struct hotspot *hotspot);

#endif
