/* What the calls for subjects share: see subjects_by_name.c and subject_handles.c. */
#ifndef API_SUBJECTS_H
#define API_SUBJECTS_H

#include "recorder/base/state.h"

/* The number of a function that the host has not numbered, for the option "focus". */
uint64_t subjects_next_number(void);
/* The label, with LIVE_UNFOCUSED set if it is a function that the option "focus" leaves out. */
uint32_t subjects_apply_focus(uint32_t label, const char *name, uint64_t number);
/* False, and counted, if the host has passed no real kind. */
bool subjects_convert_kind(enum ptrec_kind kind, enum pt_kind *converted);

/*
 * Finds a name in one of the thread's caches, or else gives it a label, which takes the lock.
 * Returns 0 if the recording has closed meanwhile.
 */
uint32_t subjects_look_up(struct thread *thread, struct subject_cache *cache, enum pt_kind kind,
			  const char *name, size_t length);
/* The same for a header, as an id. */
uint32_t subjects_header_id(struct thread *thread, const char *path);
/* False, and counted, if these arguments of a call that locates a subject make no sense. */
bool subjects_check_location(const char *file, unsigned flags);
/* Fills all of `location` but its subject. False if the file can get no id. May take the lock. */
bool subjects_make_location(struct thread *thread, const char *file, unsigned line, unsigned flags,
			    struct pt_attribute *location);

/* Opens a subject. Returns whether it is now the thread's outermost function. */
bool subjects_push(struct thread *thread, uint32_t label, int calls, enum moment moment);
/* Closes the innermost subject whose label has `bits` under `mask`. Ends with thread_leave. */
void subjects_pop(struct thread *thread, uint32_t mask, uint32_t bits, enum moment moment);
/*
 * Call this in place of thread_leave when a subject may have closed. It flushes if that is due,
 * and prints the report of a function that has ended.
 */
void subjects_finish_call(struct thread *thread, enum moment moment);
/* Closes, and counts, the subjects that a thread has left open. With the lock held. */
void subjects_close_all(struct thread *thread);

#endif
