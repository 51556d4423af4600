/* Writes a unit's name, its summaries and its end. All with the lock held. */
#ifndef WRITE_UNIT_CHUNKS_H
#define WRITE_UNIT_CHUNKS_H

#include "recorder/base/state.h"

void unit_chunks_write_name(struct open_unit *unit, const char *name);
/* Numbers the unnamed unit and writes its name. Call it only once something is recorded there. */
void unit_chunks_announce_unnamed(void);
/* Writes one of the unit's two summaries, and empties it. */
void unit_chunks_write_summary(struct open_unit *unit, enum pt_detail detail);
void unit_chunks_write_end(struct open_unit *unit, int64_t ended_ns);

#endif
