/* Moves figures from threads to the trace. All with the lock held, but flush_is_due. */
#ifndef WRITE_FLUSH_H
#define WRITE_FLUSH_H

#include "recorder/base/state.h"

#define FLUSH_PERIOD_NS (900 * NS_PER_MS)

static inline bool flush_is_due(const struct thread *thread, int64_t period_ns)
{
	return thread->region->settled_ns - thread->flushed_ns >= period_ns;
}

/* The thread is the caller or a paused one. Its open timers go on. */
void flush_thread(struct thread *thread);
/* Flushes for the threads that have stood still and have no side file to leave figures in. */
void flush_idle_threads(void);
/* Writes and empties a unit's summaries. */
void flush_summaries(struct unit *unit);

/* Lists what a thread has not flushed, up to now, in the recording's list. False if nothing. */
bool flush_preview(struct thread *thread);
/* Adds to `tally` what that list holds of one function. */
void flush_add_function(struct tally *tally, uint32_t function);

#endif
