#include "recorder/report/host_report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/base/safe_file.h"
#include "recorder/report/timer_totals.h"
#include "recorder/write/timer_names.h"

#define ALL_LAYOUTS (PTREC_PRINT_TREE | PTREC_PRINT_FLAT | PTREC_PRINT_GROUPS)
#define MAX_INDENT 40 /* levels */
#define MAX_CELL 128

/* What all the rows of a report share. */
struct report_table {
	struct pt_buffer *text;
	const struct timer_total *paths;
	bool memory;
};

__attribute__((format(printf, 2, 3))) static void put(struct pt_buffer *text, const char *format,
						      ...)
{
	char *room = (char *)pt_buffer_room(text, MAX_CELL);
	va_list arguments;

	if (room == NULL)
		return;
	va_start(arguments, format);
	vsnprintf(room, MAX_CELL, format, arguments);
	va_end(arguments);
	text->length += strlen(room);
}

static void put_name(struct pt_buffer *text, const char *name)
{
	uint8_t *room = pt_buffer_room(text, strlen(name));

	for (; room != NULL && *name != '\0'; name++, text->length++)
		*room++ = (uint8_t)*name < ' ' || *name == '\x7f' ? '?' : (uint8_t)*name;
}

/* In integers, so that the host's locale has no say. */
static void put_seconds(struct pt_buffer *text, int64_t ns, bool known)
{
	const int64_t microseconds = (ns + 500) / 1000;

	if (known)
		put(text, "%5" PRId64 ".%06" PRId64, microseconds / 1000000,
		    microseconds % 1000000);
	else
		put(text, "%12s", "-");
}

static void put_heading(const struct report_table *table, const char *other, const char *names)
{
	put(table->text, "%12s%12s%12s%12s%7s%11s", "Elapsed", "User", "System", other, "%",
	    "Calls");
	if (table->memory)
		put(table->text, "%13s", "Memory");
	put(table->text, "  %s\n", names);
}

/* All but the name. `calls` is negative for a row that has none. */
static void put_cells(const struct report_table *table, const struct figures *figures,
		      int64_t other, int64_t calls)
{
	const int64_t whole = table->paths[0].total.elapsed;
	const int64_t permille =
		whole > 0 ? (int64_t)((double)figures->elapsed * 2000 / (double)whole + 1) / 2 : 0;

	put_seconds(table->text, figures->elapsed, true);
	put_seconds(table->text, figures->user, figures->known & HAS_SPLIT);
	put_seconds(table->text, figures->system, figures->known & HAS_SPLIT);
	put_seconds(table->text, other, other >= 0);
	put(table->text, "%5" PRId64 ".%" PRId64, permille / 10, permille % 10);
	if (calls >= 0)
		put(table->text, "%11" PRId64, calls);
	else
		put(table->text, "%11s", "-");
	if (table->memory)
		put(table->text, "%13" PRId64, figures->memory);
	put(table->text, "  ");
}

static void put_timer(struct pt_buffer *text, uint32_t timer, bool with_group)
{
	const struct timer_name *name = timer != 0 ? timer_names_get(timer) : NULL;

	if (name != NULL && with_group && *name->group != '\0') {
		put_name(text, name->group);
		put(text, "/");
	}
	put_name(text, name != NULL ? name->name : "[no timer]");
	put(text, "\n");
}

static void put_tree(const struct report_table *table)
{
	put_heading(table, "Self", "Timer, with those inside it");
	for (uint32_t i = 1; i < table->paths[0].end; i++) {
		const struct timer_total *row = &table->paths[i];

		put_cells(table, &row->total, row->self.elapsed, row->self.calls);
		put(table->text, "%*s",
		    2 * (int)(row->depth < MAX_INDENT ? row->depth - 1 : MAX_INDENT), "");
		put_timer(table->text, row->timer, false);
	}
	put_cells(table, &table->paths[0].self, table->paths[0].self.elapsed, -1);
	put_timer(table->text, 0, false);
	put_cells(table, &table->paths[0].total, -1, -1);
	put(table->text, "Total\n\n");
}

/* Own times, which add up. `group` is NULL for the table of all timers. */
static void put_flat(const struct report_table *table, const struct timer_total *rows, size_t count,
		     const char *group)
{
	struct figures sum = { 0 };

	if (group != NULL) {
		put(table->text, "Group ");
		put_name(table->text, *group != '\0' ? group : "[no group]");
		put(table->text, "\n");
	}
	put_heading(table, "Total", "Timer, by itself");
	for (const struct timer_total *row = rows; row < rows + count; row++) {
		put_cells(table, &row->self, row->total.elapsed, row->timer ? row->self.calls : -1);
		put_timer(table->text, row->timer, group == NULL);
		figures_add_cost(&sum, &row->self);
	}
	put_cells(table, &sum, -1, -1);
	put(table->text, "Total\n\n");
}

static int by_self(const void *left, const void *right)
{
	const struct timer_total *a = left, *b = right;

	if (a->self.elapsed != b->self.elapsed)
		return a->self.elapsed > b->self.elapsed ? -1 : 1;
	return (a->timer > b->timer) - (a->timer < b->timer);
}

static const char *group_of(const struct timer_total *row)
{
	return timer_names_get(row->timer)->group;
}

static int by_group(const void *left, const void *right)
{
	const int order = strcmp(group_of(left), group_of(right));

	return order != 0 ? order : by_self(left, right);
}

static void put_groups(const struct report_table *table, struct timer_total *rows, size_t count,
		       const char *only)
{
	qsort(rows, count, sizeof(*rows), by_group);
	for (size_t first = 0, end = 0; first < count; first = end) {
		const char *group = group_of(&rows[first]);

		while (end < count && strcmp(group_of(&rows[end]), group) == 0)
			end++;
		if (only == NULL || strcmp(only, group) == 0)
			put_flat(table, rows + first, end - first, group);
	}
}

static void put_by_name(const struct report_table *table, unsigned layouts, const char *group)
{
	size_t count;
	struct timer_total *rows = timer_totals_by_name(table->paths, &count);

	if (rows == NULL) {
		table->text->failed = true;
		return;
	}
	if (layouts & PTREC_PRINT_GROUPS) /* the first row is that of no timer */
		put_groups(table, rows + 1, count - 1, group);
	if (layouts & PTREC_PRINT_FLAT) {
		qsort(rows, count, sizeof(*rows), by_self);
		put_flat(table, rows, count, NULL);
	}
	free(rows);
}

static int by_counter(const void *left, const void *right)
{
	const struct pt_count *a = left, *b = right;

	return (a->counter > b->counter) - (a->counter < b->counter);
}

/* Sorts the list's counts, which then no longer belong to its nodes. */
static void put_counters(struct pt_buffer *text, struct pt_count *counts, size_t count)
{
	qsort(counts, count, sizeof(*counts), by_counter);
	for (size_t first = 0, end = 0; first < count; first = end) {
		int64_t sum = 0;

		for (; end < count && counts[end].counter == counts[first].counter; end++)
			sum = saturating_add(sum, counts[end].value);
		put(text, "%12" PRId64 "  ", sum);
		put_timer(text, counts[first].counter, false);
	}
	if (count > 0)
		put(text, "\n");
}

static void put_tables(struct host_report *report, struct summary *summary, unsigned layouts,
		       const char *group)
{
	struct node_list *list = &the_recording.list;
	struct timer_total *paths = summary_list(summary, list) ? timer_totals_by_path(list) : NULL;
	const char *file = the_recording.options.report_file;

	if (paths == NULL ||
	    (file != NULL && report->file == NULL && (report->file = strdup(file)) == NULL)) {
		report->text.failed = true;
		free(paths);
		return;
	}

	const struct report_table table = { &report->text, paths,
					    paths[0].total.known & HAS_MEMORY };

	if (!(layouts & ALL_LAYOUTS))
		layouts = the_recording.options.layouts;
	if (!(layouts & ALL_LAYOUTS) || layouts & PTREC_PRINT_TREE)
		put_tree(&table);
	if (layouts & (PTREC_PRINT_FLAT | PTREC_PRINT_GROUPS))
		put_by_name(&table, layouts, group);
	if (group == NULL)
		put_counters(&report->text, list->counts, summary->count_length);
	if (summary->inexact)
		put(&report->text,
		    "Some paths found no room, and are counted in their parents.\n\n");
	free(paths);
}

void host_report_function(struct host_report *report, const struct open_function *function,
			  struct summary *summary, unsigned layouts)
{
	put(&report->text, "=== Function #%" PRIu64 " ", function->number);
	put_name(&report->text, function->name);
	put(&report->text, " ===\n");
	put_tables(report, summary, layouts, NULL);
}

void host_report_unit(struct host_report *report, const struct open_unit *unit,
		      struct summary *summary, unsigned layouts)
{
	put(&report->text, "=== Unit ");
	put_name(&report->text, unit->number != 0 ? unit->name : LIVE_UNNAMED_UNIT);
	put(&report->text, " ===\n");
	put_tables(report, summary, layouts, NULL);
}

void host_report_process(struct host_report *report, struct summary *summary, unsigned layouts)
{
	put(&report->text, "=== All units ===\n");
	put_tables(report, summary, layouts, NULL);
	put_seconds(&report->text, (int64_t)the_recording.overhead_ns, true);
	put(&report->text, "  is the recorder's estimate of its own cost\n\n");
}

void host_report_group(struct host_report *report, struct summary *summary, const char *group)
{
	put_tables(report, summary, PTREC_PRINT_GROUPS, group);
}

static int write_text(const struct host_report *report, FILE *stream)
{
	FILE *opened = NULL;
	int error = 0;

	if (stream == NULL && report->file == NULL)
		stream = stderr;
	else if (stream == NULL && strcmp(report->file, "-") == 0)
		stream = stdout;
	else if (stream == NULL && (stream = opened = fopen(report->file, "ae")) == NULL)
		return errno;
	/* In one write, so that processes that share the file do not tear each other's tables. */
	if (opened != NULL)
		setvbuf(opened, NULL, _IONBF, 0);
	if (fwrite(report->text.bytes, 1, report->text.length, stream) != report->text.length ||
	    fflush(stream) != 0)
		error = errno;
	if (opened != NULL && fclose(opened) != 0 && error == 0)
		error = errno;
	return error;
}

int host_report_deliver(struct host_report *report, FILE *stream)
{
	const int saved_errno = errno;
	struct safe_file_muting muting;
	int cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	safe_file_mute(&muting);

	const int error = report->text.failed ? ENOMEM : write_text(report, stream);

	safe_file_unmute(&muting, error);
	pt_buffer_free(&report->text);
	free(report->file);
	report->file = NULL;
	pthread_setcancelstate(cancel_state, NULL);
	errno = saved_errno;
	return error;
}
