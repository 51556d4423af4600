/* Makes a datafile of a .pt file: its units, metadata and warnings, and where the figures lie. */
#ifndef TRACE_PT_READ_H
#define TRACE_PT_READ_H

#include "common/chunks/chunk_walk.h"
#include "common/trace/datafile.h"

/*
 * Takes over the file's bytes or descriptor. Without `verify`, a chunk that stays in the file is
 * checked only when it is read. The datafile may have failed. It has no warning yet about being
 * `unfinished`, which is no fault in a file that is still being written.
 */
struct datafile *pt_read(const char *path, const struct chunk_file *file, bool verify);

#endif
