#include "common/import/log/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/string_table.h"
#include "common/import/log/inclusive.h"
#include "common/import/log/unit_names.h"
#include "common/import/log/wrapping.h"

#define SECOND INT64_C(1000000000)
#define LONGEST_TIME (100000000 * SECOND) /* three years */
#define MAX_WARNINGS 20
#define USUAL_WIDTH 80	  /* of a terminal or an email; torn lines are longer */
#define LABEL_OVERHEAD 64 /* bytes, beside its name */
#define TORN_ADVICE "keep each job's output together with make -O, or build with -j1"

/* Looks for a row that was wrapped, in text that could not be rejoined. */
struct wrap_watch {
	size_t widest;	    /* of all lines */
	size_t length;	    /* of the current line */
	size_t joint_width; /* of the row before it, with the current line's first word; or 0 */
	uint64_t row_line;  /* of the last row that ends with a name */
	uint64_t suspect_line;
	size_t suspect_width;
};

struct log {
	struct datafile *datafile;
	struct lines *lines;
	uint64_t line_number;
	struct wrap_watch wrap;
	struct unit_names *unit_names;
	struct map labels;
	struct string_table counters;
	size_t name_bytes, row_count;
	struct strings warnings;
	size_t warning_count, report_count, torn_count;
	uint64_t first_torn_line, implausible_line;
	bool counters_dropped, any_unreadable, line_claimed;
};

struct log *log_open(struct datafile *datafile, struct input *input)
{
	struct log *log = xcalloc(1, sizeof(*log));

	log->datafile = datafile;
	log->lines = lines_open(input);
	log->unit_names = unit_names_new(LOG_MAX_REPORTS);
	return log;
}

/* A wrapped row is followed by a line that is no row, and whose first word did not fit. */
static void watch_for_wrapping(struct log *log, const struct log_line *next)
{
	struct wrap_watch *wrap = &log->wrap;

	if (wrap->joint_width > wrap->suspect_width && wrap->row_line != log->line_number) {
		wrap->suspect_width = wrap->joint_width;
		wrap->suspect_line = wrap->row_line;
	}
	wrap->joint_width = 0;
	if (next == NULL)
		return;
	if (wrap->length != 0 && wrap->row_line != 0 && wrap->row_line + 1 == next->number &&
	    !starts_with(next->text, "===" /* the rule above another table */))
		wrap->joint_width = wrap->length + strcspn(next->text, " ");
	wrap->length = next->raw_length;
	wrap->widest = MAX(wrap->widest, next->raw_length);
}

static bool seems_wrapped(const struct wrap_watch *wrap)
{
	return wrap->suspect_width > wrap->widest && wrap->widest >= WRAPPING_MIN_WIDTH;
}

static void warn_of_wrapping(const struct log *log)
{
	const struct wrap_watch *wrap = &log->wrap;

	if (lines_wrap_width(log->lines) != 0)
		datafile_warn(log->datafile,
			      "lines were wrapped at %zu columns, and have been rejoined",
			      lines_wrap_width(log->lines));
	else if (seems_wrapped(wrap))
		datafile_warn(log->datafile,
			      "line %" PRIu64
			      ": this row seems to be wrapped, so names may be cut short",
			      wrap->suspect_line);
}

static void pass_on_warnings(const struct log *log)
{
	warn_of_wrapping(log);
	for (size_t i = 0; i < log->warnings.count; i++)
		datafile_warn(log->datafile, "%s", log->warnings.items[i]);
	if (log->warning_count > log->warnings.count)
		datafile_warn(log->datafile, "%zu more warnings are not shown",
			      log->warning_count - log->warnings.count);
	if (log->torn_count > 2 && log->warning_count > log->warnings.count)
		datafile_warn(log->datafile, "%zu torn reports were skipped in all; " TORN_ADVICE,
			      log->torn_count);
	if (log->counters_dropped)
		datafile_warn(log->datafile, "counters past the limit of %d were left out",
			      LOG_MAX_COUNTERS);
}

static void report_long_line(const struct log *log)
{
	char *cause = xasprintf("line %" PRIu64 " is longer than the limit of %d MiB",
				lines_too_long(log->lines), LINES_MAX_MEBIBYTES);

	if (log->report_count > 0)
		datafile_warn(log->datafile, "%s; the rest was not read", cause);
	else
		datafile_fail(log->datafile, "%s", cause);
	free(cause);
}

void log_close(struct log *log)
{
	watch_for_wrapping(log, NULL);
	if (log->report_count > 0) {
		unit_names_apply(log->unit_names, datafile_path(log->datafile));
		pass_on_warnings(log);
	} else if (log->torn_count > 0 && seems_wrapped(&log->wrap) &&
		   log->wrap.widest <= USUAL_WIDTH) {
		datafile_fail(log->datafile,
			      "line %" PRIu64
			      ": the report seems to be wrapped; save it again with whole lines",
			      log->wrap.suspect_line);
	} else if (log->torn_count > 0) {
		datafile_fail(log->datafile,
			      "holds only reports torn by other output, from line %" PRIu64
			      "; " TORN_ADVICE,
			      log->first_torn_line);
	} else if (log->any_unreadable) {
		datafile_fail(log->datafile, "%s; no other row could be read",
			      log->warnings.items[0]);
	}
	if (lines_too_long(log->lines) != 0)
		report_long_line(log);
	strings_free(&log->warnings);
	map_free(&log->labels);
	string_table_free(&log->counters);
	unit_names_free(log->unit_names);
	lines_close(log->lines);
	free(log);
}

bool log_next_line(struct log *log, struct log_line *line)
{
	if (datafile_failure(log->datafile) != NULL || !lines_next(log->lines, line))
		return false;
	watch_for_wrapping(log, line);
	log->line_number = line->number;
	log->line_claimed = false;
	unit_names_read(log->unit_names, line);
	return true;
}

void log_note_named_row(struct log *log, bool is_last)
{
	log->wrap.row_line = log->line_number;
	if (is_last)
		log->wrap.length = 0;
}

void log_claim_line(struct log *log)
{
	log->line_claimed = true;
}

bool log_line_is_claimed(const struct log *log)
{
	return log->line_claimed;
}

void log_learn_prefix(struct log *log, const char *heading)
{
	lines_learn_prefix(log->lines, heading);
}

label_id log_label(struct log *log, enum label_kind kind, label_id group, struct slice name)
{
	const label_id label = label_intern(kind, group, name.text, name.length);
	const size_t known = log->labels.count;

	map_put(&log->labels, label, 0);
	if (log->labels.count > known)
		log->name_bytes += name.length + LABEL_OVERHEAD;
	if (log->name_bytes >> 20 >= LOG_MAX_NAME_MEBIBYTES)
		datafile_fail(log->datafile, "its names take more than the limit of %d MiB",
			      LOG_MAX_NAME_MEBIBYTES);
	return label;
}

label_id log_timer(struct log *log, label_id group, struct slice name)
{
	return log_label(log, LABEL_TIMER, group, name);
}

label_id log_function(struct log *log, struct slice name)
{
	return log_label(log, LABEL_FUNCTION, LABEL_NONE, name);
}

bool log_has_room(struct log *log, size_t row_count)
{
	if (row_count > LOG_MAX_ROWS)
		datafile_fail(log->datafile,
			      "line %" PRIu64 ": a report has more rows than the limit of %d",
			      log->line_number, LOG_MAX_ROWS);
	return row_count <= LOG_MAX_ROWS;
}

uint32_t log_row(struct log *log, struct tree *tree, uint32_t parent, label_id label, bool aside)
{
	if (!log_has_room(log, tree->node_count))
		return parent;
	return aside ? tree_aside(tree, parent, label) : tree_child(tree, parent, label);
}

void log_count(struct log *log, struct tree *tree, uint32_t node, struct slice name, int64_t value)
{
	if (log->counters.count >= LOG_MAX_COUNTERS &&
	    string_table_find(&log->counters, name) == MAP_MISSING) {
		log->counters_dropped = true;
		return;
	}
	string_table_add(&log->counters, name);
	tree_add_count(tree, node, log_label(log, LABEL_COUNTER, LABEL_NONE, name), value);
}

/* A slightly negative time is plausible: compilers subtract one clock reading from another. */
static bool is_plausible(struct log *log, int64_t nanoseconds)
{
	if (nanoseconds > -SECOND && nanoseconds < LONGEST_TIME)
		return true;
	if (log->implausible_line != log->line_number)
		log_warn(log, log->line_number,
			 "an implausible time, as from a clock that wrapped round, is shown as "
			 "unknown");
	log->implausible_line = log->line_number;
	return false;
}

static void mark_known(struct figures *row, unsigned bits)
{
	row->known |= (uint8_t)bits;
	row->missing &= (uint8_t)~bits;
}

void log_time(struct log *log, struct figures *row, unsigned clock, int64_t nanoseconds)
{
	if (!is_plausible(log, nanoseconds))
		return;
	*(clock == HAS_CPU ? &row->cpu : &row->elapsed) = nanoseconds;
	mark_known(row, clock);
}

void log_split_time(struct log *log, struct figures *row, int64_t user, int64_t system)
{
	if (!is_plausible(log, user) || !is_plausible(log, system))
		return;
	row->user = user;
	row->system = system;
	row->cpu = user + system;
	mark_known(row, HAS_CPU | HAS_SPLIT);
}

static void describe(struct unit *unit, const struct log_report_kind *kind)
{
	unit_set_meta(unit, PT_META_PRODUCER, kind->producer);
	unit_set_meta(unit, PT_META_COMPILER, kind->compiler);
	unit_set_meta(unit, PT_META_CLOCK, kind->clock);
	if (kind->granularity_ns != 0) {
		char *granularity = xasprintf("%" PRId64, kind->granularity_ns);

		unit_set_meta(unit, PT_META_GRANULARITY, granularity);
		free(granularity);
	}
}

static void warn_of_damage(struct log *log, struct log_damage damage, const char *compiler)
{
	if (damage.count == 1)
		log_warn(log, damage.first_line,
			 "a row of the %s report is damaged, and was left out", compiler);
	else if (damage.count > 1)
		log_warn(log, damage.first_line,
			 "%zu rows of the %s report are damaged, and were left out", damage.count,
			 compiler);
}

struct unit *log_add_report(struct log *log, const struct log_report *report, struct tree *tree)
{
	if (log->report_count == LOG_MAX_REPORTS)
		datafile_fail(log->datafile, "holds more reports than the limit of %d",
			      LOG_MAX_REPORTS);
	log->row_count += tree->node_count + tree->count_count;
	if (log->row_count > LOG_MAX_ALL_ROWS)
		datafile_fail(log->datafile, "holds more rows than the limit of %d",
			      LOG_MAX_ALL_ROWS);
	const label_id name =
		report->name != NULL && *report->name != '\0'
			? log_label(log, LABEL_UNIT, LABEL_NONE, slice_of(report->name))
			: LABEL_NONE;

	if (datafile_failure(log->datafile) != NULL)
		return NULL;
	const struct figures total = tree->nodes[TREE_ROOT].self;

	inclusive_settle(tree, report->kind->rounding_ns);
	warn_of_damage(log, report->damage, report->kind->compiler);
	if (report->lacks_rows)
		log_warn(log, report->line, "the %s report is cut short, and lacks its last rows",
			 report->kind->compiler);
	if (report->incomplete) {
		tree->nodes[TREE_ROOT].self.missing = HAS_ALL;
		log_warn(log, report->line, "the %s report %s, so its total is partial",
			 report->kind->compiler,
			 report->kind->lack != NULL ? report->kind->lack : "is cut short");
	}
	struct unit *unit = datafile_add_unit(log->datafile, datafile_path(log->datafile), tree);

	if ((total.known & HAS_ELAPSED) && !report->incomplete) {
		unit->whole = figures_measured(HAS_ELAPSED);
		unit->whole.elapsed = total.elapsed;
	}
	describe(unit, report->kind);
	unit_names_add_unit(log->unit_names, unit, report->line, name);
	log->report_count++;
	return unit;
}

void log_empty_report(struct log *log, const struct log_report *report)
{
	log->any_unreadable |= report->damage.count > 0;
	warn_of_damage(log, report->damage, report->kind->compiler);
	if (report->damage.count == 0)
		log_warn(log, report->line, "the %s report is cut short before its first row",
			 report->kind->compiler);
}

void log_torn(struct log *log, uint64_t line, const char *compiler, size_t count)
{
	if (log->torn_count == 0)
		log->first_torn_line = line;
	log->torn_count += count;
	unit_names_distrust(log->unit_names);
	log_warn(log, line, "skipped %zu %s report%s torn by other output; " TORN_ADVICE, count,
		 compiler, count == 1 ? "" : "s");
}

void log_unreadable(struct log *log, const char *compiler)
{
	log->any_unreadable = true;
	warn_of_damage(log, (struct log_damage){ 1, log->line_number }, compiler);
}

void log_note_damage(const struct log *log, struct log_damage *damage)
{
	if (damage->count++ == 0)
		damage->first_line = log->line_number;
}

void log_warn(struct log *log, uint64_t line, const char *format, ...)
{
	va_list arguments;

	if (log->warning_count++ >= MAX_WARNINGS)
		return;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);

	va_end(arguments);
	strings_add(&log->warnings, "line %" PRIu64 ": %s", line, text);
	free(text);
}
