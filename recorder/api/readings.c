/* The calls that read, clear and print timers while they run. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/base/loss.h"
#include "recorder/report/host_report.h"
#include "recorder/report/timer_totals.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/thread.h"
#include "recorder/write/timer_names.h"

#define LARGE_TREE 1024 /* nodes; flushed rather than walked again by every reading */

static void add_list(struct summary *sum, const struct summary_selector *selector)
{
	summary_add(sum, the_recording.list.nodes, the_recording.list.length, selector);
}

static void add_summary(struct summary *sum, struct summary *more,
			const struct summary_selector *selector)
{
	if (summary_list(more, &the_recording.list))
		add_list(sum, selector);
	else
		sum->inexact = true;
	sum->inexact |= more->inexact;
}

static void sum_function(struct summary *sum, struct thread *thread)
{
	thread->function.watched = true;
	if (thread->function.id == 0)
		return;
	add_summary(sum, &thread->function.flushed, &summary_timers);
	if (flush_preview(thread))
		flush_add_function(sum, thread->function.id);
}

/* What has been flushed and what has not, up to now. */
static struct summary sum_extent(struct thread *thread, enum ptrec_extent extent)
{
	struct open_unit *unit = extent == PTREC_IN_UNIT ? thread->unit : NULL;
	struct summary sum = { 0 };

	if (thread->region->count > LARGE_TREE)
		flush_thread(thread);
	if (extent == PTREC_IN_FUNCTION) {
		sum_function(&sum, thread);
		return sum;
	}
	if (unit != NULL)
		add_summary(&sum, &unit->earlier_timers, &summary_timers);
	add_summary(&sum, unit != NULL ? &unit->timers : &the_recording.totals, &summary_timers);
	lock_pause(unit);
	FOR_EACH_PAUSED(each)
	if (flush_preview(each))
		add_list(&sum, &summary_timers);
	return sum;
}

static struct ptrec_figures public_figures(const struct figures *figures)
{
	return (struct ptrec_figures){ figures->elapsed, figures->user, figures->system,
				       figures->memory };
}

static struct ptrec_reading read_summary(struct summary *summary, ptrec_timer timer)
{
	struct node_list *list = &the_recording.list;
	struct timer_total *paths = summary_list(summary, list) ? timer_totals_by_path(list) : NULL;
	struct ptrec_reading reading = { 0 };
	size_t count = 0;
	struct timer_total *rows = paths != NULL ? timer_totals_by_name(paths, &count) : NULL;

	if (rows == NULL)
		loss_count(LOSS_NO_MEMORY, 1);
	for (size_t i = 0; rows != NULL && i < count; i++)
		if (rows[i].timer == timer)
			reading = (struct ptrec_reading){ rows[i].self.calls,
							  public_figures(&rows[i].total),
							  public_figures(&rows[i].self) };
	free(rows);
	free(paths);
	return reading;
}

struct ptrec_reading ptrec_read(ptrec_timer timer, enum ptrec_extent extent)
{
	struct thread *thread = timer != 0 ? thread_enter_locked() : NULL;
	struct ptrec_reading reading = { 0 };

	if (thread == NULL)
		return reading;
	if (timer_names_has(PT_TIMER, timer) && (unsigned)extent <= PTREC_IN_FUNCTION) {
		struct summary sum = sum_extent(thread, extent);

		reading = read_summary(&sum, timer);
		summary_free(&sum);
	} else {
		loss_count(LOSS_BAD_HANDLE, 1);
	}
	lock_release();
	return reading;
}

static void flush_all(void)
{
	lock_pause(NULL);
	FOR_EACH_PAUSED(each)
	flush_thread(each);
}

static bool is_other_timer(const struct pt_node *node, const void *timer)
{
	return node->id != *(const ptrec_timer *)timer;
}

static bool is_in_other_group(const struct pt_node *node, const void *group)
{
	return strcmp(timer_names_get(node->id)->group, group) != 0;
}

/* A cleared timer's own time goes to its parent, so the totals of other timers stay. */
static void keep_totals(const struct summary_selector *selector)
{
	struct summary kept = { 0 };

	if (selector != NULL)
		add_summary(&kept, &the_recording.totals, selector);
	else
		the_recording.overhead_ns = 0;
	summary_free(&the_recording.totals);
	the_recording.totals = kept;
}

static void clear(const struct summary_selector *selector)
{
	if (thread_enter_locked() == NULL)
		return;
	flush_all();
	keep_totals(selector);
	lock_release();
}

void ptrec_clear(ptrec_timer timer)
{
	if (timer != 0)
		clear(&(struct summary_selector){ is_other_timer, &timer });
}

void ptrec_clear_group(const char *group)
{
	clear(&(struct summary_selector){ is_in_other_group, group != NULL ? group : "" });
}

void ptrec_clear_all(void)
{
	clear(NULL);
}

/* `group` is NULL for all of them. */
static void print_process(struct host_report *report, const char *group, unsigned flags)
{
	/* Flushed, so that a reset takes exactly what was printed. */
	flush_all();
	if (group != NULL)
		host_report_group(report, &the_recording.totals, group);
	else
		host_report_process(report, &the_recording.totals, flags);
	if (flags & PTREC_PRINT_RESET)
		keep_totals(group != NULL ? &(struct summary_selector){ is_in_other_group, group }
					  : NULL);
}

static int print(FILE *stream, enum ptrec_extent extent, const char *group, unsigned flags)
{
	struct thread *thread = thread_enter_locked();
	struct host_report report = { 0 };

	if (thread == NULL)
		return 0;
	if ((unsigned)extent > PTREC_IN_FUNCTION ||
	    (flags & PTREC_PRINT_RESET && extent != PTREC_IN_PROCESS))
		return lock_release_with(EINVAL);
	if (extent == PTREC_IN_PROCESS) {
		print_process(&report, group, flags);
	} else {
		struct summary sum = sum_extent(thread, extent);

		if (extent == PTREC_IN_UNIT)
			host_report_unit(&report, thread->unit, &sum, flags);
		else if (thread->function.id != 0)
			host_report_function(&report, &thread->function, &sum, flags);
		summary_free(&sum);
	}
	lock_release();

	const int error = host_report_send(&report, stream);

	if (error != 0)
		errno = error;
	return error != 0 ? -1 : 0;
}

int ptrec_print(FILE *stream, enum ptrec_extent extent, unsigned flags)
{
	return print(stream, extent, NULL, flags);
}

int ptrec_print_group(FILE *stream, const char *group, unsigned flags)
{
	return print(stream, PTREC_IN_PROCESS, group != NULL ? group : "", flags);
}
