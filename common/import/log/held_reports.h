/*
 * Tells torn reports from those that are only cut short, for formats with a heading and a last row.
 * A report that lacks its end is held back, with all that follow it. If rows with no heading turn
 * up, they are its rest: it was torn, and so were the reports in between. Otherwise all are kept.
 */
#ifndef LOG_HELD_REPORTS_H
#define LOG_HELD_REPORTS_H

#include "common/import/log/log.h"

/* Starts zeroed. */
struct held_reports {
	struct held_report *items;
	size_t count, capacity, row_count;
	size_t awaited; /* how many of them lack their end */
};

enum report_state {
	REPORT_SOUND,
	REPORT_EMPTY, /* it has a heading, but no row that could be read */
	REPORT_TORN,
	REPORT_REST, /* of a torn report that was counted already */
};

/*
 * Like log_add_report, but may take over the tree and leave it zeroed. The report has no name.
 * `ended` says that its last row was seen.
 */
void held_reports_add(struct held_reports *held, struct log *log, const struct log_report *report,
		      struct tree *tree, enum report_state state, bool ended);
/* Marks as torn the last report that lacks its end, and all after it. False if there is none. */
bool held_reports_tear(struct held_reports *held);
/* The same, for rows with no heading, which are that report's rest. */
bool held_reports_resume(struct held_reports *held);
/* Hands them all to the log, and leaves the struct zeroed. */
void held_reports_release(struct held_reports *held, struct log *log);

#endif
