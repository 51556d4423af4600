/* Brackets every public call with an enter and a leave, and attaches threads to a recording. */
#ifndef THREAD_THREAD_H
#define THREAD_THREAD_H

#include "recorder/base/lock.h"

/* Marks the thread busy. False if it is inside the recorder already, and must do nothing. */
static inline bool thread_claim(struct thread *thread)
{
	if (UNLIKELY(atomic_load_explicit(&thread->activity, memory_order_relaxed) != THREAD_IDLE))
		return false;
	atomic_store_explicit(&thread->activity, THREAD_BUSY, memory_order_relaxed);
	KEEP_ORDER();
	return true;
}

static inline bool thread_may_go_fast(struct thread *thread)
{
	return atomic_load_explicit(&thread->detours, memory_order_acquire) == 0;
}

/* For a thread that cannot be holding the lock. */
static inline void thread_unclaim(struct thread *thread)
{
	atomic_store_explicit(&thread->activity, THREAD_IDLE, memory_order_release);
}

static inline void thread_leave(struct thread *thread)
{
	if (UNLIKELY(this_thread.locked))
		lock_release();
	else
		thread_unclaim(thread);
}

/* The calling thread, attached and busy until thread_leave; NULL if nothing can be recorded. */
struct thread *thread_enter(void);
/* The same, with the lock held. */
struct thread *thread_enter_locked(void);

/* Takes the lock if it is free. False if it is not, or the recording has closed. */
bool thread_try_hold(struct thread *thread);
/* Each of these may wait for the lock, and returns false if the recording closed meanwhile. */
bool thread_hold(struct thread *thread);
/* Makes room in the tree for one call. The running slice goes on. */
bool thread_make_room(struct thread *thread);
/* Ends the slice at `now`, writes figures out if it is time, and makes room. */
bool thread_end_slice(struct thread *thread, uint64_t now);
/* One or the other of those two, before the tree is changed. */
bool thread_prepare(struct thread *thread, enum moment moment);
/* Ends the slice, and makes room for the calls that will take effect here. */
void thread_mark(struct thread *thread);
/* Call it when the thread's outermost function has ended. */
void thread_forget_function(struct thread *thread);

/* With the lock held. The calling thread; NULL while off or out of memory. */
struct thread *thread_attach(void);
/* Writes what a paused thread has, and takes it out of the recording. */
void thread_finish(struct thread *thread);
/* Takes a stuck thread out of a closing recording. Frees nothing, as the thread may yet go on. */
void thread_abandon(struct thread *thread);
/* In a forked child, where the other threads are gone. */
void thread_forget_all(void);
/* Before the library is unloaded: threads that end later must not call it. */
void thread_stop_watching(void);

#endif
