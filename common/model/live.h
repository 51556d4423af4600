/* A trace whose recorder still runs, or died: completed from its side file. */
#ifndef MODEL_LIVE_H
#define MODEL_LIVE_H

#include "common/model/source.h"

/*
 * Takes over an unfinished source. Returns it, or a new one that also holds the figures that were
 * not yet written, the work that is open and the writer's process id.
 */
struct source *live_complete(struct source *source);

#endif
