#include "recorder/thread/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/base/loss.h"
#include "recorder/thread/call_tree.h"
#include "recorder/thread/flush.h"
#include "recorder/thread/memory.h"
#include "recorder/thread/open_unit.h"
#include "recorder/thread/subject_cache.h"
#include "recorder/thread/window.h"

/* A mark makes this much room, so that the cost of a flush rarely falls in the next slice. */
#define NODES_AFTER_MARK 32

static pthread_key_t exit_key;
static bool has_exit_key;
static struct thread *forgotten; /* kept reachable, for leak checkers */

void thread_forget_function(struct thread *thread)
{
	const int saved_errno = errno;

	thread->function.id = 0;
	if (thread->function.flushed.nodes != NULL)
		summary_free(&thread->function.flushed);
	errno = saved_errno;
}

static void detach(struct thread *thread)
{
	call_tree_free(thread);
	subject_cache_free(&thread->subjects);
	subject_cache_free(&thread->source_files);
	thread_forget_function(thread);
	thread->unit = NULL;
	thread->opener = thread->cannot_grow = false;
	atomic_store(&thread->detours, DETOUR_DETACHED);
}

void thread_finish(struct thread *thread)
{
	if (call_tree_depth(thread) > 0)
		loss_count(LOSS_LEFT_OPEN, call_tree_depth(thread));
	flush_thread(thread);
	detach(thread);
}

void thread_abandon(struct thread *thread)
{
	thread->unit = NULL;
	atomic_fetch_or(&thread->detours, DETOUR_DETACHED);
}

static void on_thread_exit(void *value)
{
	struct thread *thread = value;
	struct host_report report = { 0 };

	/* It cannot be busy, unless it left a call by longjmp or pthread_exit from a handler. */
	lock_upgrade();
	if (thread->unit != NULL && thread->unit->owner == thread) {
		loss_count(LOSS_UNENDED_UNIT, 1);
		open_unit_end(thread->unit, &report);
	}
	if (thread->unit != NULL)
		thread_finish(thread);
	else
		detach(thread);
	*thread->link = thread->next;
	if (thread->next != NULL)
		thread->next->link = thread->link;
	this_thread.thread = NULL;
	free(thread);
	lock_release();
	host_report_send(&report, NULL);
}

static struct thread *create(void)
{
	if (!has_exit_key && pthread_key_create(&exit_key, on_thread_exit) != 0)
		return NULL;
	has_exit_key = true;

	struct thread *thread = aligned_alloc(_Alignof(struct thread), sizeof(*thread));

	if (thread == NULL || pthread_setspecific(exit_key, thread) != 0) {
		free(thread);
		return NULL;
	}
	memset(thread, 0, sizeof(*thread));
	atomic_init(&thread->activity, THREAD_LOCKING);
	atomic_init(&thread->detours, DETOUR_DETACHED);
	thread->link = &the_recording.threads;
	thread->next = the_recording.threads;
	if (thread->next != NULL)
		thread->next->link = &thread->next;
	return this_thread.thread = the_recording.threads = thread;
}

static unsigned usual_detours(const struct thread *thread)
{
	const bool quick = the_recording.clocks.counter && the_recording.barriers &&
			   the_recording.options.memory < MEMORY_HEAP;

	return (quick ? 0 : DETOUR_GENERAL) | (thread->skipped.count > 0 ? DETOUR_SKIPPING : 0);
}

struct thread *thread_attach(void)
{
	struct thread *thread = this_thread.thread;

	if (!the_recording.on)
		return NULL;
	if (thread == NULL)
		thread = create();
	if (thread != NULL && thread->unit == NULL) {
		if (thread->region != NULL) /* it was abandoned */
			detach(thread);
		if (call_tree_grow(thread)) {
			pthread_getcpuclockid(pthread_self(), &thread->clock);
			thread->function.watched = the_recording.options.reports & REPORT_FUNCTION;
			open_unit_join(thread);
			window_begin(thread);
			thread->flushed_ns = thread->region->settled_ns;
		} else {
			detach(thread);
		}
	}
	if (thread == NULL || thread->unit == NULL) {
		loss_count(LOSS_NO_MEMORY, 1);
		return NULL;
	}
	thread->stuck = false;
	atomic_store(&thread->detours, usual_detours(thread));
	return thread;
}

struct thread *thread_enter_locked(void)
{
	if (!ptrec_is_on() || !lock_take())
		return NULL;

	struct thread *thread = thread_attach();

	if (thread == NULL)
		lock_release();
	return thread;
}

struct thread *thread_enter(void)
{
	struct thread *thread = this_thread.thread;

	if (thread == NULL)
		return thread_enter_locked();
	if (!thread_claim(thread))
		return NULL;
	if (LIKELY(thread_may_go_fast(thread)))
		return thread;
	/* Without the kernel's barriers every call comes here, and this exchange is the barrier. */
	atomic_exchange(&thread->activity, THREAD_BUSY);
	if (!(atomic_load(&thread->detours) & (DETOUR_PAUSED | DETOUR_DETACHED)))
		return thread;
	thread_unclaim(thread);
	return thread_enter_locked();
}

bool thread_hold(struct thread *thread)
{
	lock_upgrade();
	return thread->unit != NULL;
}

bool thread_try_hold(struct thread *thread)
{
	return lock_try_upgrade() && thread->unit != NULL;
}

static bool make_room(struct thread *thread, uint32_t spare, enum moment moment)
{
	if (LIKELY(call_tree_has_room(thread, spare)))
		return true;
	/* If the tree cannot grow, flush only when that frees a good part of it. */
	if (thread->cannot_grow && thread->region->count < call_tree_top(thread)->depth * 5u / 4)
		return true;
	if (!thread_hold(thread))
		return false;
	flush_thread_until(thread, moment);
	if (thread->capacity < LIVE_MAX_NODES / 2)
		thread->cannot_grow = !call_tree_grow(thread);
	if (moment == MOMENT_NOW)
		window_close_outside_timers(thread);
	return true;
}

bool thread_make_room(struct thread *thread)
{
	return make_room(thread, 0, MOMENT_MARK);
}

bool thread_end_slice(struct thread *thread, uint64_t now)
{
	if (UNLIKELY(the_recording.options.memory >= MEMORY_HEAP))
		memory_charge(thread);
	if (UNLIKELY(window_charge(thread, now)) && flush_is_due(thread, FLUSH_PERIOD_NS) &&
	    thread_try_hold(thread)) {
		flush_thread(thread);
		flush_idle_threads();
		window_close_outside_timers(thread);
	}
	return make_room(thread, 0, MOMENT_NOW);
}

void thread_mark(struct thread *thread)
{
	if (thread_end_slice(thread, clocks_cycles(&the_recording.clocks)))
		make_room(thread, NODES_AFTER_MARK, MOMENT_NOW);
}

bool thread_prepare(struct thread *thread, enum moment moment)
{
	return moment == MOMENT_NOW ? thread_end_slice(thread, clocks_cycles(&the_recording.clocks))
				    : thread_make_room(thread);
}

void thread_forget_all(void)
{
	struct thread *self = this_thread.thread;

	for (struct thread *each = the_recording.threads, *next; each != NULL; each = next) {
		next = each->next;
		if (each != self) {
			each->next = forgotten;
			forgotten = each;
		}
	}
	the_recording.threads = self;
	if (self != NULL) {
		self->next = NULL;
		self->link = &the_recording.threads;
		self->region = NULL; /* shared with the parent, so it must not be marked free */
		detach(self);
	}
}

void thread_stop_watching(void)
{
	if (has_exit_key)
		pthread_key_delete(exit_key);
	has_exit_key = false;
}
