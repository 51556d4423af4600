/* Collects Graal's metrics into a unit. The text and the CSV importer share this. */
#ifndef REPORTS_GRAAL_METRICS_H
#define REPORTS_GRAAL_METRICS_H

#include "common/import/log/log.h"

#define GRAAL "Graal"
/* How the names of timers and memory trackers end. */
#define GRAAL_EXCLUSIVE "_Flat"
#define GRAAL_INCLUSIVE "_Accm"

struct graal_metric {
	struct slice name;
	struct decimal value;
	struct slice unit; /* may be empty */
};

/* The metrics of one run of the compiler. Starts zeroed. */
struct graal_metrics {
	uint64_t first_line; /* 0 while it is empty */
	struct tree methods, totals;
	unsigned known;	 /* the figures that any row has */
	bool any_timers; /* with none, the rows may be unrelated text */
	bool omits_short_rows;
	bool continued; /* an earlier part of the methods has become a unit already */
};

/* Is it the name of a timer or a memory tracker, rather than a counter? */
bool graal_metrics_is_measure(struct slice name);
/* Is there such a name in the text, with one of these marks after it? */
bool graal_metrics_mentions_measure(const char *text, const char *marks);
bool graal_metrics_is_unit(struct slice unit);

/* Each returns the node to add metrics to: the first in `methods`, the second in `totals`. */
uint32_t graal_metrics_begin_compilation(struct graal_metrics *metrics, struct log *log,
					 uint64_t line, struct slice method);
uint32_t graal_metrics_begin_totals(struct graal_metrics *metrics, uint64_t line);

void graal_metrics_add(struct graal_metrics *metrics, struct log *log, struct tree *tree,
		       uint32_t node, const struct graal_metric *metric);

/* Makes a unit of all that was added, and empties it. */
void graal_metrics_add_report(struct graal_metrics *metrics, struct log *log, bool incomplete);
void graal_metrics_free(struct graal_metrics *metrics);

#endif
