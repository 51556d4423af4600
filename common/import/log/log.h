/*
 * A build log while it is read. Importers take lines from it and hand back reports, which become
 * units. It also enforces the limits and collects the warnings. If no report is found, the datafile
 * stays untouched.
 *
 * A report is "torn" when the output of another job is mixed into it, as in a parallel build.
 */
#ifndef LOG_LOG_H
#define LOG_LOG_H

#include "common/import/log/lines.h"
#include "common/import/log/scan.h"
#include "common/trace/datafile.h"

#define LOG_MAX_REPORTS 200000
#define LOG_MAX_ROWS 2000000 /* of one report */
#define LOG_MAX_ALL_ROWS 20000000
#define LOG_MAX_NAME_MEBIBYTES 256
#define LOG_MAX_COUNTERS 10000

struct log;

/* What is the same for all reports of one kind. */
struct log_report_kind {
	const char *producer, *compiler, *clock;
	const char *lack;	/* what an incomplete report lacks; NULL for "is cut short" */
	int64_t rounding_ns;	/* the most that a printed time is off by */
	int64_t granularity_ns; /* shorter rows are not printed; 0 if all are */
};

/* The rows of a report that could not be read. */
struct log_damage {
	size_t count;
	uint64_t first_line;
};

struct log_report {
	const struct log_report_kind *kind;
	uint64_t line;	  /* where it begins */
	const char *name; /* of the unit, if the report itself gives it */
	bool incomplete;  /* its end is missing, and so is its total */
	bool lacks_rows;  /* its end is missing, but its heading gave the total */
	struct log_damage damage;
};

struct log *log_open(struct datafile *datafile, struct input *input);
/* Names the units, and passes on the warnings. */
void log_close(struct log *log);

/* False at the end, and once a limit is passed. */
bool log_next_line(struct log *log, struct log_line *line);
/*
 * Call on each row that ends with its name, which a wrapped line would cut short unnoticed. Any
 * other output may follow a report's last row.
 */
void log_note_named_row(struct log *log, bool is_last);
/* Keeps the current line from the importers further down the table, which might mistake it. */
void log_claim_line(struct log *log);
bool log_line_is_claimed(const struct log *log);
/* See lines_learn_prefix. */
void log_learn_prefix(struct log *log, const char *heading);

/* label_intern, within the limit on names. */
label_id log_label(struct log *log, enum label_kind kind, label_id group, struct slice name);
label_id log_timer(struct log *log, label_id group, struct slice name);
label_id log_function(struct log *log, struct slice name);

/* Fails the datafile if a report with this many rows can take no more. */
bool log_has_room(struct log *log, size_t row_count);
/* tree_child or tree_aside, within the limit on rows. */
uint32_t log_row(struct log *log, struct tree *tree, uint32_t parent, label_id label, bool aside);
/* tree_add_count, within the limit on counters. */
void log_count(struct log *log, struct tree *tree, uint32_t node, struct slice name, int64_t value);
/*
 * Sets one time of a row; `clock` is HAS_ELAPSED or HAS_CPU. An implausible value is left unknown,
 * with a warning.
 */
void log_time(struct log *log, struct figures *row, unsigned clock, int64_t nanoseconds);
/* The same for user and system time, which make up CPU time. */
void log_split_time(struct log *log, struct figures *row, int64_t user, int64_t system);

/*
 * Makes a unit of `tree`, which holds inclusive figures. Its root holds the compiler's total, or no
 * figures. The tree is changed, and must be reset before reuse. Returns NULL past a limit.
 */
struct unit *log_add_report(struct log *log, const struct log_report *report, struct tree *tree);
/* Warns that the report has a heading, but no row that could be read. */
void log_empty_report(struct log *log, const struct log_report *report);
/* Warns that `count` torn reports, the first at `line`, were skipped. */
void log_torn(struct log *log, uint64_t line, const char *compiler, size_t count);
/* Warns that the current line looks like a row of this compiler but cannot be read. */
void log_unreadable(struct log *log, const char *compiler);
/* The same, but the warning waits until the report is added, as it may yet prove torn. */
void log_note_damage(const struct log *log, struct log_damage *damage);
void log_warn(struct log *log, uint64_t line, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
