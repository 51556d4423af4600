/* Moves figures from threads to the trace. All but flush_is_due need the lock. */
#ifndef THREAD_FLUSH_H
#define THREAD_FLUSH_H

#include "recorder/base/state.h"

#define FLUSH_PERIOD_NS (900 * NS_PER_MS)

static inline bool flush_is_due(const struct thread *thread, int64_t period_ns)
{
	return thread->region->settled_ns - thread->flushed_ns >= period_ns;
}

/* The thread is the caller or a paused one. Its open timers go on. */
void flush_thread(struct thread *thread);
/* With MOMENT_MARK the running slice is left out, as its owner is not yet known. */
void flush_thread_until(struct thread *thread, enum moment moment);
/* Flushes the idle threads whose figures are not in a side file, and so would die with us. */
void flush_idle_threads(void);

/* Lists what a thread has not flushed, up to now, in the recording's list. False if nothing. */
bool flush_preview(struct thread *thread);
/* Adds to `summary` what that list holds of one function. */
void flush_add_function(struct summary *summary, uint32_t function);

#endif
