/* A trace whose recorder still runs, or died: completed from its side file. */
#ifndef TRACE_UNWRITTEN_H
#define TRACE_UNWRITTEN_H

#include "common/chunks/chunk_walk.h"
#include "common/format/live/live_tail.h"
#include "common/trace/datafile.h"

/*
 * Before the file is read: makes it the trace as it would be had the recorder written everything
 * just now. `tail` gets the rest of what the side file tells, and is for unwritten_complete.
 */
void unwritten_extend(const char *path, struct chunk_file *file, struct live_tail *tail);
/* After it is read: adds the work that is open and the writer's process id, and frees `tail`. */
void unwritten_complete(struct datafile *datafile, struct live_tail *tail);
/* Warns if second writers have left their traces beside this one. */
void unwritten_warn_of_parts(struct datafile *datafile);

#endif
