/* The public calls for units and metadata. */
#include <stdlib.h>

#include "recorder/api/subjects.h"
#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/thread/open_unit.h"
#include "recorder/thread/thread.h"
#include "recorder/write/stream.h"
#include "recorder/write/unit_chunks.h"

static void end_own_unit(struct thread *thread, struct host_report *report)
{
	if (thread_prepare(thread, MOMENT_NOW))
		subjects_close_all(thread);
	open_unit_end(thread->unit, report);
}

void ptrec_unit_begin(const char *name)
{
	struct thread *thread = thread_enter_locked();
	struct host_report report = { 0 };

	if (thread == NULL)
		return;
	if (thread->unit->owner == thread) {
		loss_count(LOSS_NESTED_UNIT, 1);
		end_own_unit(thread, &report);
	}

	struct open_unit *unit = calloc(1, sizeof(*unit));

	if (unit != NULL)
		open_unit_begin(thread, unit, name);
	else
		loss_count(LOSS_NO_MEMORY, 1);
	lock_release();
	host_report_send(&report, NULL);
}

void ptrec_unit_end(void)
{
	struct thread *thread = thread_enter_locked();
	struct host_report report = { 0 };

	if (thread == NULL)
		return;
	if (thread->unit->owner == thread)
		end_own_unit(thread, &report);
	else
		loss_count(LOSS_IDLE_UNIT_END, 1);
	lock_release();
	host_report_send(&report, NULL);
}

/* The calling thread's unit, in the trace and with the lock held; or NULL. */
static struct open_unit *hold_unit(void)
{
	struct thread *thread = thread_enter_locked();

	if (thread != NULL && thread->unit->number == 0)
		unit_chunks_announce_unnamed();
	return thread != NULL ? thread->unit : NULL;
}

void ptrec_unit_rename(const char *name)
{
	struct open_unit *unit = hold_unit();

	if (unit != NULL) {
		unit_chunks_write_name(unit, name);
		lock_release();
	}
}

static void write_meta(uint32_t unit, const char *key, const char *value)
{
	char title[TITLE_SIZE];
	const size_t key_length = host_string_measure(&key),
		     value_length = host_string_measure(&value);

	host_string_copy_title(title, key, key_length);
	pt_put_meta(stream_begin(), unit,
		    (const char *[]){ title, host_string_cut(value, value_length) }, 1);
	stream_commit(NULL);
}

void ptrec_unit_meta(const char *key, const char *value)
{
	const struct open_unit *unit = hold_unit();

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
