/* The recording of one process, as one unit that adds up to the CPU time of the process. */
#ifndef LLVM_PROCESS_UNIT_H
#define LLVM_PROCESS_UNIT_H

#include "recorder/llvm/words.h"

/* Is there somewhere to write: the folder of ptview record, or $PTREC_OUT? */
bool process_unit_is_wanted(void);
/* `meta` has keys and values. Returns false, after saying why, if the trace cannot be written. */
bool process_unit_begin(const char *name, const struct words *meta);
/* Says that a process is not recorded, and why: to ptview record, or else on standard error. */
void process_unit_refuse(const char *name, const char *reason);

/* The compiler's own work is over; what follows is its shutdown. */
void process_unit_wind_down(void);
/* Adds the CPU time of all other threads, for a process in which they record nothing. */
void process_unit_add_other_threads(void);

/* These do nothing in a forked child, or a second time. */
void process_unit_end(void);
/* After a crash: leaves the trace as a kill would, so that it shows what was open. */
void process_unit_abandon(void);
/* Removes the trace, where it has nothing to show. */
void process_unit_discard(void);

#endif
