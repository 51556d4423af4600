#include "recorder/thread/open_unit.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/api/subjects.h"
#include "recorder/base/loss.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/thread.h"
#include "recorder/write/stream.h"
#include "recorder/write/timer_names.h"

static void move_to(struct thread *thread, struct unit *unit)
{
	const bool unnamed = unit == &the_recording.unnamed;

	thread->unit = unit;
	thread->region->unit = unnamed ? 0 : unit->number;
	thread->region->guest = unnamed ? !thread->opener : unit->owner != thread;
	thread->region->worked = false;
}

void unit_join(struct thread *thread)
{
	move_to(thread, the_recording.units ? the_recording.units : &the_recording.unnamed);
}

static void write_name(struct unit *unit, const char *name)
{
	const size_t length = names_measure(&name);

	names_set_title(unit->name, name, length);
	pt_put_unit(output_begin(), unit->number, 0, names_cut(name, length));
	output_commit(NULL);
}

void unit_announce_unnamed(void)
{
	struct live_header *header = the_recording.header;

	the_recording.unnamed.number = header->unit_count + 1;
	write_name(&the_recording.unnamed, LIVE_UNNAMED_UNIT);
	PUBLISH(header->unnamed_unit, the_recording.unnamed.number);
	PUBLISH(header->unit_count, the_recording.unnamed.number);
}

static void unlink_unit(const struct unit *unit)
{
	struct unit **link = &the_recording.units;

	while (*link != NULL && *link != unit)
		link = &(*link)->next;
	if (*link != NULL)
		*link = unit->next;
}

void unit_discard(struct unit *unit)
{
	unlink_unit(unit);
	tally_free(&unit->timers);
	tally_free(&unit->subjects);
	tally_free(&unit->earlier_timers);
	if (unit == &the_recording.unnamed)
		*unit = (struct unit){ 0 };
	else
		free(unit);
}

static void write_end(struct unit *unit, int64_t ended_ns)
{
	struct pt_unit_end end = { .whole = figures_measured(HAS_ELAPSED) };
	char overhead[32];

	flush_summaries(unit);
	end.whole.elapsed = ended_ns - unit->begun_ns;
	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		end.chunks[i] = i == PT_FULL_TREE || !unit->unsummarised ? unit->chunks[i] : 0;
	snprintf(overhead, sizeof(overhead), "%lld", (long long)unit->overhead_ns);

	struct pt_buffer *buffer = output_begin();

	pt_put_meta(buffer, unit->number, (const char *[]){ PT_META_OVERHEAD, overhead }, 1);
	pt_put_unit_end(buffer, unit->number, &end);
	output_commit(NULL);
}

void unit_end(struct unit *unit, struct report *report)
{
	int64_t ended_ns = clocks_read(CLOCK_MONOTONIC);

	unlink_unit(unit);
	lock_pause(unit);
	FOR_EACH_PAUSED(each)
	{
		if (each->unit != unit)
			continue;
		flush_thread(each);
		if (each == unit->owner)
			ended_ns = each->flushed_ns;
		unit_join(each);
	}
	for (struct thread *each = the_recording.threads; each != NULL; each = each->next)
		if (each->unit == unit) /* stuck, so its region is not ours to touch */
			each->unit = &the_recording.unnamed;
	if (unit->number != 0) {
		write_end(unit, ended_ns);
		if (the_recording.options.reports & REPORT_UNIT)
			report_unit(report, unit, &unit->earlier_timers, 0);
	}
	unit_discard(unit);
}

static void end_own_unit(struct thread *thread, struct report *report)
{
	if (thread_stamp(thread, clocks_cycles(&the_recording.clocks)))
		subjects_close_all(thread);
	unit_end(thread->unit, report);
}

static void begin_unit(struct thread *thread, struct unit *unit, const char *name)
{
	struct unit **last = &the_recording.units;

	unit->owner = thread;
	unit->number = ++the_recording.header->unit_count;
	write_name(unit, name);
	while (*last != NULL)
		last = &(*last)->next;
	*last = unit;
	flush_thread(thread);
	move_to(thread, unit);
	unit->begun_ns = thread->flushed_ns;
	if (the_recording.units != unit)
		return;
	lock_pause(&the_recording.unnamed);
	FOR_EACH_PAUSED(each)
	{
		if (each->unit == &the_recording.unnamed) {
			flush_thread(each);
			move_to(each, unit);
		}
	}
}

void ptrec_unit_begin(const char *name)
{
	struct thread *thread = thread_enter_locked();
	struct report report = { 0 };

	if (thread == NULL)
		return;
	if (thread->unit->owner == thread) {
		loss_count(LOSS_NESTED_UNIT, 1);
		end_own_unit(thread, &report);
	}

	struct unit *unit = calloc(1, sizeof(*unit));

	if (unit != NULL)
		begin_unit(thread, unit, name);
	else
		loss_count(LOSS_NO_MEMORY, 1);
	lock_release();
	report_send(&report, NULL);
}

void ptrec_unit_end(void)
{
	struct thread *thread = thread_enter_locked();
	struct report report = { 0 };

	if (thread == NULL)
		return;
	if (thread->unit->owner == thread)
		end_own_unit(thread, &report);
	else
		loss_count(LOSS_IDLE_UNIT_END, 1);
	lock_release();
	report_send(&report, NULL);
}

/* The calling thread's unit, in the trace and with the lock held; or NULL. */
static struct unit *hold_unit(void)
{
	struct thread *thread = thread_enter_locked();

	if (thread != NULL && thread->unit->number == 0)
		unit_announce_unnamed();
	return thread != NULL ? thread->unit : NULL;
}

void ptrec_unit_rename(const char *name)
{
	struct unit *unit = hold_unit();

	if (unit != NULL) {
		write_name(unit, name);
		lock_release();
	}
}

static void write_meta(uint32_t unit, const char *key, const char *value)
{
	char title[TITLE_SIZE];
	const size_t key_length = names_measure(&key), value_length = names_measure(&value);

	names_set_title(title, key, key_length);
	pt_put_meta(output_begin(), unit, (const char *[]){ title, names_cut(value, value_length) },
		    1);
	output_commit(NULL);
}

void ptrec_unit_meta(const char *key, const char *value)
{
	const struct unit *unit = hold_unit();

	if (unit != NULL) {
		write_meta(unit->number, key, value);
		lock_release();
	}
}

void ptrec_meta(const char *key, const char *value)
{
	if (thread_enter_locked() != NULL) {
		write_meta(0, key, value);
		lock_release();
	}
}
