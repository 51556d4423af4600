/* What a comparison opens with: the total change, its main causes, and how far to trust it. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "common/compare/comparison.h"
#include "common/compare/explain/build_change.h"

/* A timer or phase, a subject (a function, header, template or declaration) and a unit. */
#define EXPLAIN_MAX_CAUSES 3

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
	struct measure measure; /* as asked, or another clock if a side lacks that one */
	struct value change;
	double percent;
	const char *obstacle; /* why the change is unknown; else NULL */
	bool has_percent;
	bool empty[2];	     /* by side: it has nothing in the scope */
	bool common;	     /* the units that only one side has are left out */
	bool different_work; /* as in struct shared_units; false once those units are left out */
	bool by_phase; /* the sides have so few timers in common that phases stand in for them */
	size_t shared_units; /* 0 if the scope names a unit */

	/* Each cause lies within the one before. */
	struct cause causes[EXPLAIN_MAX_CAUSES];
	size_t cause_count;
	struct cause runner_up; /* of the first cause's kind, where that leaves much unexplained */
	struct cause offset;	/* the largest change the other way, where it hides much */

	enum verdict verdict; /* of the total */
	bool tested, unsure, has_interval, has_matched;
	double low_percent, high_percent; /* of the total's change */
	uint32_t runs[2];
	double matched; /* the percentage of both sides' time that lies on timer paths of both */

	struct build_change build; /* only where the scope is whole */

	bool same_compiler; /* or neither side names one */
	char *compilers;    /* "Clang 16 to 19"; NULL unless each side names one, and they differ */
	struct difference *differences;
	size_t difference_count;
	struct strings notes;	 /* to show with the headline: what matched, what was joined */
	struct strings warnings; /* figures may mislead: other clocks, nothing in common... */
};

/*
 * Explains the change of `measure` within `scope`, which may be NULL. Of a large build it reads
 * summaries and the full tree of at most one unit. NULL if cancelled.
 */
struct explanation *explain(struct comparison *comparison, const struct scope *scope,
			    struct measure measure, const struct progress *progress);
void explanation_free(struct explanation *explanation);

/* Have both sides rows, and not one of them the same? Rows in brackets do not count. */
bool explain_nothing_in_common(const struct table *table);

#endif
