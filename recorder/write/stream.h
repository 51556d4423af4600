/* The stream that is being written. All with the lock held. */
#ifndef WRITE_STREAM_H
#define WRITE_STREAM_H

#include "recorder/base/state.h"

/* Opens the trace and its side file, and writes the stream's header. Returns 0 or an errno value.
 */
int output_open(const char *path, unsigned flags);
/* NULL if there is none. */
const char *output_path(void);

/* The buffer for one write, holding the names that have waited. Small chunks always fit. */
struct pt_buffer *output_begin(void);
/*
 * Writes it, with any losses. `spent` is the region whose figures it holds, or NULL. False if the
 * chunks were dropped for lack of memory. After a failed write it writes nothing more.
 */
bool output_commit(struct live_region *spent);

/* Ends the stream, and removes the side file. */
void output_close(bool keep_mapped);
/* Leaves both files to the parent of a fork. */
void output_forget(void);

#endif
