/* The recording's lock. While it is held errno is saved, and the thread cannot be cancelled. */
#ifndef THREAD_LOCK_H
#define THREAD_LOCK_H

#include "recorder/base/state.h"

/* False if this thread is inside the recorder already: in a signal handler, or the host's malloc.
 */
bool lock_take(void);
/* For a busy thread, which may hold it already. Its state may have changed on return. */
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
/* Sets `paused` on the attached threads of a unit, or of all units, and makes their state ours. */
void lock_pause(const struct unit *unit);

#define FOR_EACH_PAUSED(each)                                                                      \
	for (struct thread * (each) = the_recording.threads; (each); (each) = (each)->next)        \
		if ((each)->paused)

#endif
