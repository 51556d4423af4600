#include "recorder/api/subjects.h"

#include "recorder/base/filter.h"
#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/report/host_report.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/subject_cache.h"
#include "recorder/thread/thread.h"
#include "recorder/write/pending_names.h"

uint64_t subjects_next_number(void)
{
	return atomic_fetch_add_explicit(&the_recording.function_count, 1, memory_order_relaxed) +
	       1;
}

uint32_t subjects_apply_focus(uint32_t label, const char *name, uint64_t number)
{
	const char *focus = the_recording.options.focus;

	label &= ~LIVE_UNFOCUSED;
	if (focus != NULL && live_kind(label) == PT_FUNCTION &&
	    !filter_focuses_on(focus, name, number))
		label |= LIVE_UNFOCUSED;
	return label;
}

bool subjects_convert_kind(enum ptrec_kind kind, enum pt_kind *converted)
{
	if ((unsigned)kind > PTREC_KIND_DECLARATION) {
		loss_count(LOSS_BAD_HANDLE, 1);
		return false;
	}
	*converted = (enum pt_kind)(PT_FUNCTION + kind);
	return true;
}

uint32_t subjects_look_up(struct thread *thread, struct subject_cache *cache, enum pt_kind kind,
			  const char *name, size_t length)
{
	const uint32_t known = subject_cache_find(cache, kind, name, length);

	if (known != 0 || !thread_hold(thread))
		return known;

	const uint32_t label = pending_names_add_subject(kind, name, length);

	subject_cache_add(cache, label, name, length);
	return label;
}

uint32_t subjects_header_id(struct thread *thread, const char *path)
{
	const size_t length = host_string_measure(&path);

	return subjects_look_up(thread, &thread->subjects, PT_HEADER, path, length) & LIVE_ID_MASK;
}

bool subjects_check_location(const char *file, unsigned flags)
{
	if (file != NULL && !(flags & ~(unsigned)PTREC_LOCATE_STATIC))
		return true;
	loss_count(file == NULL ? LOSS_NULL_NAME : LOSS_BAD_HANDLE, 1);
	return false;
}

bool subjects_make_location(struct thread *thread, const char *file, unsigned line, unsigned flags,
			    struct pt_attribute *location)
{
	const size_t length = host_string_measure(&file);

	*location = (struct pt_attribute){
		.key = flags & PTREC_LOCATE_STATIC ? PT_DEFINED_LOCALLY_AT : PT_DEFINED_AT,
		.other = subjects_look_up(thread, &thread->source_files, PT_SOURCE_FILE, file,
					  length) &
			 LIVE_ID_MASK,
		.number = line,
	};
	return location->other != 0;
}

bool subjects_push(struct thread *thread, uint32_t label, int calls, enum moment moment)
{
	if (!thread_prepare(thread, moment))
		return false;
	if ((label & LIVE_ID_MASK) == 0)
		call_tree_skip(thread, label);
	else
		call_tree_push(thread, label, calls);
	if (thread->function.id != 0 || !(call_tree_top(thread)->flags & LIVE_IN_FUNCTION))
		return false;
	thread->function.id = label & LIVE_ID_MASK;
	return true;
}

/* Flushes early, between subjects, so that the cost is not charged to a pass of one of them. */
static void flush_between_subjects(struct thread *thread)
{
	const bool filling = thread->region->count > thread->capacity / 4 * 3;

	if (thread->function.id == 0 && (filling || flush_is_due(thread, FLUSH_PERIOD_NS / 2)) &&
	    thread_try_hold(thread)) {
		flush_thread(thread);
		if (filling && call_tree_is_outgrown(thread))
			call_tree_grow(thread);
	}
}

void subjects_finish_call(struct thread *thread, enum moment moment)
{
	struct open_function *function = &thread->function;
	struct host_report report = { 0 };

	if (function->id != 0 && !(call_tree_top(thread)->flags & LIVE_IN_FUNCTION)) {
		/* Flushed, so that a second compilation of the function starts from nothing. */
		if (function->watched && thread_hold(thread)) {
			flush_thread_until(thread, moment);
			if (the_recording.options.reports & REPORT_FUNCTION)
				host_report_function(&report, function, &function->flushed, 0);
		}
		thread_forget_function(thread);
	}
	if (thread->region != NULL && moment == MOMENT_NOW)
		flush_between_subjects(thread);
	thread_leave(thread);
	host_report_send(&report, NULL);
}

void subjects_pop(struct thread *thread, uint32_t mask, uint32_t bits, enum moment moment)
{
	if (!thread_prepare(thread, moment)) {
		thread_leave(thread);
		return;
	}
	if (!call_tree_remove(thread, mask, bits))
		loss_count(LOSS_IDLE_END, 1);
	subjects_finish_call(thread, moment);
}

void subjects_close_all(struct thread *thread)
{
	for (enum pt_kind kind = PT_FUNCTION; kind <= PT_DECLARATION; kind++)
		while (thread_make_room(thread) &&
		       call_tree_remove(thread, LIVE_KIND_MASK, live_label(kind, 0)))
			loss_count(LOSS_LEFT_OPEN, 1);
	thread_forget_function(thread);
}
