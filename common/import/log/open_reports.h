/*
 * For compilers that print no heading and no total, and name the unit in every row. Rows of several
 * units may then come in any order, so their reports stay open side by side.
 */
#ifndef LOG_OPEN_REPORTS_H
#define LOG_OPEN_REPORTS_H

#include "common/import/log/log.h"

/* Starts zeroed. */
struct open_reports {
	struct open_report *items;
	size_t count, capacity, row_count;
	struct map by_name;
};

struct report_key {
	const struct log_report_kind *kind;
	label_id name; /* a LABEL_UNIT, or LABEL_NONE for a unit that is named after the log */
};

/* The tree for one more row of the unit, made if it is new. It is valid until the next call. */
struct tree *open_reports_find(struct open_reports *reports, struct log *log, struct report_key key,
			       uint64_t line);
/* Further rows with this name will begin another unit. */
void open_reports_end(struct open_reports *reports, label_id name);
/* Hands them all to the log, and leaves the struct zeroed. */
void open_reports_close(struct open_reports *reports, struct log *log);

#endif
