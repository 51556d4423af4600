/* Functions, headers and templates. */
#ifndef RECORDER_SUBJECTS_H
#define RECORDER_SUBJECTS_H

#include "recorder/base/state.h"

/* Stands for thread_leave after a subject may have closed: the moment to flush and to report. */
void subjects_wind_up(struct thread *thread);
/* Closes, and counts, the subjects that a thread has left open. With the lock held. */
void subjects_close_all(struct thread *thread);
/* Frees what the thread knows of subjects. */
void subjects_forget(struct thread *thread);

#endif
