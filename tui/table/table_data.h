/* A pane's table, and all that takes a pass over its rows to work out. */
#ifndef TABLE_TABLE_DATA_H
#define TABLE_TABLE_DATA_H

#include "common/compare/breakdown.h"
#include "tui/viewer/browser.h"

/* A zeroed struct holds nothing. Arrays are by row, and NULL where they do not apply. */
struct digest {
	struct answer *answer;
	struct answer *explained; /* in a comparison */
	struct sort sort;	  /* as the user chose it, bent to what the table knows */
	bool by_exponent;
	uint32_t *order;
	double *exponents; /* NAN where there is no fit */
	bool *members;	   /* of the place's family */
	struct churn *churn;
	int64_t largest_amount, largest_change; /* for a full bar */
};

/* The question whose answer a view shows of a place. */
struct question digest_question(const struct browser *browser, const struct view *view,
				const struct place *place);

/* The clock that growth is fitted in. CPU time stands in for elapsed time, which preemption blurs.
 */
enum metric digest_growth_clock(const struct digest *digest);

/* Makes `next`, which shares with `last` what has not changed. False if cancelled. */
bool digest_make(struct browser *browser, const struct pane *pane, const struct digest *last,
		 struct digest *next);
/* Frees what `digest` does not share with `kept`. */
void digest_free(struct digest *digest, const struct digest *kept);

#endif
