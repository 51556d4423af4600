/* The option "memory": growth of the process, read at every start and stop. */
#ifndef THREAD_MEMORY_H
#define THREAD_MEMORY_H

#include "recorder/base/state.h"

/* False if the process's size cannot be read. */
bool memory_open(void);
void memory_close(void);
/* Charges the growth since the last call to the thread's open node. NULL discards it. */
void memory_charge(struct thread *thread);

#endif
