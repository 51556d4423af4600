/* What tells a commit from a slow machine: the parts of a trace's time, and its counts. */
#ifndef HISTORY_PARTS_H
#define HISTORY_PARTS_H

#include "common/history/history.h"
#include "common/history/signals.h"

/* `signals` is of the whole traces' time in `clock`, at these `points` of the history. */
void parts_add_signals(struct signals *signals, const struct history *history, const size_t *points,
		       enum metric clock);

#endif
