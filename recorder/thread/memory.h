/* The option "memory": growth of the process, read at every start and stop. */
#ifndef THREAD_MEMORY_H
#define THREAD_MEMORY_H

#include "recorder/base/state.h"

/* False if the process's size cannot be read. */
bool memory_open(void);
void memory_close(void);
/* Gives the growth since anyone last looked to the thread's open node, or with NULL to none. */
void memory_charge(struct thread *thread);

#endif
