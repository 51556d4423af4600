/* The public calls for subjects, and what the other public calls need of them. */
#ifndef API_SUBJECTS_H
#define API_SUBJECTS_H

#include "recorder/base/state.h"

/*
 * Call this in place of thread_leave when a subject may have closed. It flushes if that is due,
 * and prints the report of a function that has ended.
 */
void subjects_finish_call(struct thread *thread);
/* Closes, and counts, the subjects that a thread has left open. With the lock held. */
void subjects_close_all(struct thread *thread);

#endif
