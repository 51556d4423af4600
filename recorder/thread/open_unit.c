#include "recorder/thread/open_unit.h"

#include <stdlib.h>

#include "recorder/base/lock.h"
#include "recorder/thread/flush.h"
#include "recorder/write/unit_chunks.h"

static void move_to(struct thread *thread, struct open_unit *unit)
{
	const bool unnamed = unit == &the_recording.unnamed;

	thread->unit = unit;
	thread->region->unit = unnamed ? 0 : unit->number;
	thread->region->guest = unnamed ? !thread->opener : unit->owner != thread;
	thread->region->worked = false;
}

void open_unit_join(struct thread *thread)
{
	move_to(thread, the_recording.units ? the_recording.units : &the_recording.unnamed);
}

static void unlink_unit(const struct open_unit *unit)
{
	struct open_unit **link = &the_recording.units;

	while (*link != NULL && *link != unit)
		link = &(*link)->next;
	if (*link != NULL)
		*link = unit->next;
}

void open_unit_discard(struct open_unit *unit)
{
	unlink_unit(unit);
	summary_free(&unit->timers);
	summary_free(&unit->subjects);
	summary_free(&unit->earlier_timers);
	pt_buffer_free(&unit->includes);
	if (unit == &the_recording.unnamed)
		*unit = (struct open_unit){ 0 };
	else
		free(unit);
}

void open_unit_end(struct open_unit *unit, struct host_report *report)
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
		open_unit_join(each);
	}
	for (struct thread *each = the_recording.threads; each != NULL; each = each->next)
		if (each->unit == unit) /* stuck, so its region is not ours to touch */
			each->unit = &the_recording.unnamed;
	if (unit->number != 0) {
		unit_chunks_write_end(unit, ended_ns);
		if (the_recording.options.reports & REPORT_UNIT)
			host_report_unit(report, unit, &unit->earlier_timers, 0);
	}
	open_unit_discard(unit);
}

void open_unit_begin(struct thread *thread, struct open_unit *unit, const char *name)
{
	struct open_unit **last = &the_recording.units;

	unit->owner = thread;
	unit->number = ++the_recording.header->unit_count;
	unit_chunks_write_name(unit, name);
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
