/* Units, and which threads record into them. All with the lock held. */
#ifndef THREAD_OPEN_UNIT_H
#define THREAD_OPEN_UNIT_H

#include "recorder/report/host_report.h"

/* Puts a thread that has no figures in the oldest open unit, or else in the unnamed one. */
void open_unit_join(struct thread *thread);
/* Takes over `unit`, which is zeroed and from malloc, and makes it the thread's own. */
void open_unit_begin(struct thread *thread, struct open_unit *unit, const char *name);
/*
 * Flushes its threads and moves them to another unit, writes its end and frees it. Adds a table
 * to `report` if the options ask for one.
 */
void open_unit_end(struct open_unit *unit, struct host_report *report);
/* Frees a unit and writes nothing. */
void open_unit_discard(struct open_unit *unit);

#endif
