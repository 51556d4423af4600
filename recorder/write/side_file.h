/* The side file, as its writer sees it: see common/format/live/live.h. All with the lock held. */
#ifndef WRITE_SIDE_FILE_H
#define WRITE_SIDE_FILE_H

#include "common/format/live/live.h"

/* Where there is no path, or no file can be had, plain memory serves. NULL if out of that too. */
struct live_header *side_file_open(const char *trace_path);
/* A region of at least `size` bytes, with a count of 0. NULL if out of memory. */
struct live_region *side_file_take(size_t size, bool *in_file);
void side_file_give_back(struct live_region *region);

/* Removes the side file of a trace that is not being written, or of our own. */
void side_file_remove(const char *trace_path);
/* Unmaps everything; with `keep_mapped`, only lets go of the file. Writes nothing. */
void side_file_close(bool keep_mapped);

#endif
