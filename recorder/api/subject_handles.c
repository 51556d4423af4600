/* The public calls for subjects that the host holds by a handle. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/api/instances.h"
#include "recorder/api/subjects.h"
#include "recorder/base/host_string.h"
#include "recorder/base/loss.h"
#include "recorder/thread/thread.h"
#include "recorder/write/pending_names.h"

struct ptrec_subject {
	_Atomic uint64_t stamp; /* a recording's generation << 32 | the label in that recording */
	uint64_t number;
	enum pt_kind kind;

	/* Guarded by the lock. */
	char *name;
	char *file; /* NULL if it has no location */
	unsigned line, location_flags;
};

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
				      subjects_apply_focus(label, subject->name, subject->number),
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
	enum pt_kind converted;

	if (!subjects_convert_kind(kind, &converted))
		return NULL;

	const int saved_errno = errno;
	char *copy = copy_name(name);
	ptrec_subject *subject = copy != NULL ? calloc(1, sizeof(*subject)) : NULL;

	if (subject != NULL) {
		subject->kind = converted;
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

/* With the lock held. Does nothing until the subject has both a label and a location. */
static void write_location(struct thread *thread, ptrec_subject *subject)
{
	const uint32_t id = label_of(subject) & LIVE_ID_MASK;
	struct pt_attribute location;

	if (id != 0 && subject->file != NULL &&
	    subjects_make_location(thread, subject->file, subject->line, subject->location_flags,
				   &location)) {
		location.subject = id;
		pending_names_add_attribute(location);
	}
}

void ptrec_subject_locate(ptrec_subject *subject, const char *file, unsigned line, unsigned flags)
{
	if (subject == NULL || !subjects_check_location(file, flags) || !lock_take())
		return;

	char *copy = copy_name(file);

	if (copy != NULL) {
		free(subject->file);
		subject->file = copy;
		subject->line = line;
		subject->location_flags = flags;

		struct thread *thread = label_of(subject) != 0 ? thread_attach() : NULL;

		if (thread != NULL)
			write_location(thread, subject);
	}
	lock_release();
}

/* Without a `header`, the attribute's other id is the subject's own. */
static void describe(ptrec_subject *subject, uint32_t key, const char *header, uint32_t number)
{
	struct thread *thread = subject != NULL ? thread_enter_locked() : NULL;

	if (thread == NULL)
		return;

	const uint32_t id = label_of(subject) & LIVE_ID_MASK;
	const uint32_t other = header != NULL ? subjects_header_id(thread, header) : id;

	if (id != 0 && other != 0)
		pending_names_add_attribute((struct pt_attribute){ id, key, other, number });
	lock_release();
}

void instances_mark_implicit(ptrec_subject *instance, bool is_inline)
{
	describe(instance, PT_IMPLICIT_FUNCTION, NULL, is_inline);
}

void instances_mark_requested(ptrec_subject *instance, const char *header, unsigned line)
{
	describe(instance, PT_REQUESTED_AT, header, line);
}

static void enter(ptrec_subject *subject, int calls, enum moment moment)
{
	struct thread *thread = subject != NULL ? thread_enter() : NULL;

	if (thread == NULL)
		return;
	if ((label_of(subject) == 0 || thread->function.watched) && !thread_hold(thread)) {
		thread_leave(thread);
		return;
	}
	if (label_of(subject) == 0) {
		subject->number = subject->kind == PT_FUNCTION ? subjects_next_number() : 0;
		set_label(subject, pending_names_add_subject(subject->kind, subject->name,
							     strlen(subject->name)));
		write_location(thread, subject);
	}
	if (subjects_push(thread, label_of(subject), calls, moment)) {
		const char *name = this_thread.locked ? subject->name : "";

		host_string_copy_title(thread->function.name, name, strlen(name));
		thread->function.number = subject->number;
	}
	thread_leave(thread);
}

static void leave(ptrec_subject *subject, enum moment moment)
{
	struct thread *thread = subject != NULL ? thread_enter() : NULL;

	if (thread != NULL)
		subjects_pop(thread, ~LIVE_UNFOCUSED,
			     live_label(subject->kind, label_of(subject) & LIVE_ID_MASK), moment);
}

void ptrec_subject_enter(ptrec_subject *subject)
{
	enter(subject, 1, MOMENT_NOW);
}

void ptrec_subject_resume(ptrec_subject *subject)
{
	enter(subject, 0, MOMENT_NOW);
}

void ptrec_subject_leave(ptrec_subject *subject)
{
	leave(subject, MOMENT_NOW);
}

void ptrec_subject_enter_at_mark(ptrec_subject *subject)
{
	enter(subject, 1, MOMENT_MARK);
}

void ptrec_subject_resume_at_mark(ptrec_subject *subject)
{
	enter(subject, 0, MOMENT_MARK);
}

void ptrec_subject_leave_at_mark(ptrec_subject *subject)
{
	leave(subject, MOMENT_MARK);
}

void ptrec_subject_free(ptrec_subject *subject)
{
	const int saved_errno = errno;

	if (subject != NULL) {
		free(subject->name);
		free(subject->file);
	}
	free(subject);
	errno = saved_errno;
}
