/* Units, and which threads record into them. All with the lock held. */
#ifndef RECORDER_UNIT_H
#define RECORDER_UNIT_H

#include "recorder/report/host_report.h"

/* Puts a thread with no figures in the process's open unit, else the unnamed one. */
void unit_join(struct thread *thread);
/* The unnamed unit enters the trace only if something is recorded in it. */
void unit_announce_unnamed(void);
/* Moves its threads on, writes its end and frees it. Adds to `report` if the options ask. */
void unit_end(struct unit *unit, struct report *report);
/* Frees a unit and writes nothing. */
void unit_discard(struct unit *unit);

#endif
