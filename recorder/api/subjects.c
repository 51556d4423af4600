#include "recorder/api/subjects.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/base/filter.h"
#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/report/host_report.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/subject_cache.h"
#include "recorder/thread/thread.h"
#include "recorder/write/pending_names.h"

#define NEXT_NUMBER UINT64_MAX

struct ptrec_subject {
	_Atomic uint64_t stamp; /* a recording's generation << 32 | the label in that recording */
	uint64_t number;
	enum pt_kind kind;
	char *name; /* guarded by the lock */
};

static uint64_t next_number(void)
{
	return atomic_fetch_add_explicit(&the_recording.function_count, 1, memory_order_relaxed) +
	       1;
}

static uint32_t with_focus(uint32_t label, const char *name, uint64_t number)
{
	const char *focus = the_recording.options.focus;

	label &= ~LIVE_UNFOCUSED;
	if (focus != NULL && live_kind(label) == PT_FUNCTION &&
	    !filter_focuses_on(focus, name, number))
		label |= LIVE_UNFOCUSED;
	return label;
}

/* 0 if the recording has closed. */
static uint32_t label_by_name(struct thread *thread, enum pt_kind kind, const char *name,
			      size_t length)
{
	const uint32_t known = subject_cache_find(&thread->subjects, kind, name, length);

	if (known != 0 || !thread_hold(thread))
		return known;

	const uint32_t label = pending_names_add_subject(kind, name, length);

	subject_cache_add(&thread->subjects, label, name, length);
	return label;
}

/* Returns whether this is now the thread's outermost function. */
static bool push(struct thread *thread, uint32_t label, int calls)
{
	if (!thread_end_slice(thread, clocks_cycles(&the_recording.clocks)))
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

static void begin(enum pt_kind kind, const char *name, uint64_t number)
{
	struct thread *thread = thread_enter();

	if (thread == NULL)
		return;

	const size_t length = host_string_measure(&name);
	const uint32_t label = label_by_name(thread, kind, name, length);

	if (kind == PT_FUNCTION && number == NEXT_NUMBER)
		number = next_number();
	if (label != 0 && push(thread, with_focus(label, name, number), 1)) {
		host_string_copy_title(thread->function.name, name, length);
		thread->function.number = number;
	}
	thread_leave(thread);
}

/* Flushes early, between subjects, so that the cost is not charged to a pass of one of them. */
static void flush_between_subjects(struct thread *thread)
{
	const bool filling = thread->region->count > thread->capacity / 4 * 3;

	if (thread->function.id == 0 && (filling || flush_is_due(thread, FLUSH_PERIOD_NS / 2)) &&
	    thread_try_hold(thread)) {
		flush_thread(thread);
		if (filling && thread->capacity < LIVE_MAX_NODES / 8)
			call_tree_grow(thread);
	}
}

void subjects_finish_call(struct thread *thread)
{
	struct open_function *function = &thread->function;
	struct host_report report = { 0 };

	if (function->id != 0 && !(call_tree_top(thread)->flags & LIVE_IN_FUNCTION)) {
		/* Flushed, so that a second compilation of the function starts from nothing. */
		if (function->watched && thread_hold(thread)) {
			flush_thread(thread);
			if (the_recording.options.reports & REPORT_FUNCTION)
				host_report_function(&report, function, &function->flushed, 0);
		}
		thread_forget_function(thread);
	}
	if (thread->region != NULL)
		flush_between_subjects(thread);
	thread_leave(thread);
	host_report_send(&report, NULL);
}

/* Ends with thread_leave. */
static void pop(struct thread *thread, uint32_t mask, uint32_t bits)
{
	if (!thread_end_slice(thread, clocks_cycles(&the_recording.clocks))) {
		thread_leave(thread);
		return;
	}
	if (!call_tree_remove(thread, mask, bits))
		loss_count(LOSS_IDLE_END, 1);
	subjects_finish_call(thread);
}

static void end(enum pt_kind kind)
{
	struct thread *thread = thread_enter();

	if (thread != NULL)
		pop(thread, LIVE_KIND_MASK, live_label(kind, 0));
}

void subjects_close_all(struct thread *thread)
{
	for (enum pt_kind kind = PT_FUNCTION; kind < PT_KIND_COUNT; kind++)
		while (thread_make_room(thread) &&
		       call_tree_remove(thread, LIVE_KIND_MASK, live_label(kind, 0)))
			loss_count(LOSS_LEFT_OPEN, 1);
	thread_forget_function(thread);
}

void ptrec_function_begin(const char *name)
{
	begin(PT_FUNCTION, name, NEXT_NUMBER);
}

void ptrec_function_begin_numbered(const char *name, uint64_t number)
{
	begin(PT_FUNCTION, name, number);
}

void ptrec_function_end(void)
{
	end(PT_FUNCTION);
}

void ptrec_header_begin(const char *name)
{
	begin(PT_HEADER, name, 0);
}

void ptrec_header_end(void)
{
	end(PT_HEADER);
}

void ptrec_template_begin(const char *name)
{
	begin(PT_TEMPLATE, name, 0);
}

void ptrec_template_end(void)
{
	end(PT_TEMPLATE);
}

/* 0 if it has not been entered in this recording. */
static uint32_t label_of(ptrec_subject *subject)
{
	const uint64_t stamp = atomic_load_explicit(&subject->stamp, memory_order_acquire);

	return stamp >> 32 == the_recording.generation ? (uint32_t)stamp : 0;
}

static void set_label(ptrec_subject *subject, uint32_t label)
{
	atomic_store_explicit(&subject->stamp,
			      (uint64_t)the_recording.generation << 32 |
				      with_focus(label, subject->name, subject->number),
			      memory_order_release);
}

static char *copy_name(const char *name)
{
	const size_t length = host_string_measure(&name);
	char *copy = strndup(name, length);

	if (copy == NULL)
		loss_count(LOSS_NO_MEMORY, 1);
	return copy;
}

ptrec_subject *ptrec_subject_new(enum ptrec_kind kind, const char *name)
{
	if ((unsigned)kind > PTREC_KIND_TEMPLATE) {
		loss_count(LOSS_BAD_HANDLE, 1);
		return NULL;
	}

	const int saved_errno = errno;
	char *copy = copy_name(name);
	ptrec_subject *subject = copy != NULL ? calloc(1, sizeof(*subject)) : NULL;

	if (subject != NULL) {
		subject->kind = (enum pt_kind)(PT_FUNCTION + kind);
		subject->name = copy;
	} else if (copy != NULL) {
		loss_count(LOSS_NO_MEMORY, 1);
		free(copy);
	}
	errno = saved_errno;
	return subject;
}

void ptrec_subject_rename(ptrec_subject *subject, const char *name)
{
	if (subject == NULL || !lock_take())
		return;

	char *copy = copy_name(name);
	const uint32_t label = the_recording.on ? label_of(subject) : 0;

	if (copy != NULL && strcmp(copy, subject->name) != 0) {
		char *old = subject->name;

		subject->name = copy;
		copy = old;
		if (label & LIVE_ID_MASK) {
			pending_names_add(label, "", subject->name, strlen(subject->name));
			set_label(subject, label);
		}
	}
	free(copy);
	lock_release();
}

static void enter(ptrec_subject *subject, int calls)
{
	struct thread *thread = subject != NULL ? thread_enter() : NULL;

	if (thread == NULL)
		return;
	if ((label_of(subject) == 0 || thread->function.watched) && !thread_hold(thread)) {
		thread_leave(thread);
		return;
	}
	if (label_of(subject) == 0) {
		subject->number = subject->kind == PT_FUNCTION ? next_number() : 0;
		set_label(subject, pending_names_add_subject(subject->kind, subject->name,
							     strlen(subject->name)));
	}
	if (push(thread, label_of(subject), calls)) {
		const char *name = this_thread.locked ? subject->name : "";

		host_string_copy_title(thread->function.name, name, strlen(name));
		thread->function.number = subject->number;
	}
	thread_leave(thread);
}

void ptrec_subject_enter(ptrec_subject *subject)
{
	enter(subject, 1);
}

void ptrec_subject_resume(ptrec_subject *subject)
{
	enter(subject, 0);
}

void ptrec_subject_leave(ptrec_subject *subject)
{
	struct thread *thread = subject != NULL ? thread_enter() : NULL;

	if (thread != NULL)
		pop(thread, ~LIVE_UNFOCUSED,
		    live_label(subject->kind, label_of(subject) & LIVE_ID_MASK));
}

void ptrec_subject_free(ptrec_subject *subject)
{
	const int saved_errno = errno;

	if (subject != NULL)
		free(subject->name);
	free(subject);
	errno = saved_errno;
}
