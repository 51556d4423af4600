/* What a comparison opens with: the total change, its main causes, and how far to trust it. */
#ifndef COMPARE_EXPLAIN_H
#define COMPARE_EXPLAIN_H

#include "common/compare/comparison.h"

struct cause {
	label_id label; /* LABEL_NONE if nothing of this kind stands out */
	int64_t change; /* the part of the total change that lies in it */
};

/* A key of the metadata that the sides disagree on. */
struct difference {
	char *key;
	char *value[2]; /* by enum side; NULL where a side lacks the key */
};

/* Its strings are single lines with no final stop. They may hold raw bytes from files. */
struct explanation {
	char *total;	/* "+4.31 s (+53%)", "no change", or why there is no total change */
	char *causes;	/* "62% in sched2, most of that in run_bytecode"; may be empty */
	char *headline; /* both, as one sentence */
	char *trust;	/* "slower beyond noise, 6 runs a side", "untested: 1 run a side, ..." */

	struct measure measure; /* as asked, or another clock if a side lacks that one */
	struct value change;
	enum verdict verdict;		   /* of the total */
	struct cause timer, subject, unit; /* the subject is a function, a header or a template */

	uint32_t runs[2];
	bool has_matched;
	double matched; /* the percentage of both sides' time that lies on timer paths of both */

	struct difference *differences;
	size_t difference_count;
	struct strings notes;	 /* to show with the headline: what matched, what was joined */
	struct strings warnings; /* figures may mislead: other clocks, nothing in common... */
};

/*
 * Explains the change of `measure` within `scope`, which may be NULL. Of a large build it reads
 * summaries and the full tree of one unit. NULL if cancelled.
 */
struct explanation *explain(struct comparison *comparison, const struct scope *scope,
			    struct measure measure, const struct progress *progress);
void explanation_free(struct explanation *explanation);

#endif
