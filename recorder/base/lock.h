/* The recording's lock. While it is held errno is saved, and the thread cannot be cancelled. */
#ifndef RECORDER_BASE_LOCK_H
#define RECORDER_BASE_LOCK_H

#include "recorder/base/state.h"

/*
 * False if this thread is inside the recorder already. That happens when the call comes from a
 * signal handler, or from the host's own malloc.
 */
bool lock_take(void);
/* For a busy thread, which may hold the lock already. Others may change its state meanwhile. */
void lock_upgrade(void);
/* The same, but returns false rather than wait. */
bool lock_try_upgrade(void);
/* Lets paused threads go on. */
void lock_release(void);

/* For public calls that can fail: 0 for no error, else -1 and errno. */
int lock_release_with(int error);
int lock_refused(void);

/* Asks the kernel for the barriers that pausing needs. */
bool lock_prepare_barriers(void);
/*
 * Keeps the threads of `unit`, or all if it is NULL, out of the recorder until lock_release. The
 * caller may then use the state of each thread that has `paused` set.
 */
void lock_pause(const struct open_unit *unit);

#define FOR_EACH_PAUSED(each)                                                                      \
	for (struct thread * (each) = the_recording.threads; (each); (each) = (each)->next)        \
		if ((each)->paused)

#endif
