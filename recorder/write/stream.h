/* The stream that is being written. All with the lock held. */
#ifndef WRITE_STREAM_H
#define WRITE_STREAM_H

#include "recorder/base/state.h"

/* Opens the trace and its side file, and begins the stream. Returns 0 or an errno value. */
int stream_open(const char *path, unsigned flags);
/* NULL if there is none. */
const char *stream_path(void);
/* Adds a warning if the open removed a side file that it could not read. */
void stream_put_warnings(struct pt_buffer *buffer);

/* Returns the buffer for one write, with the pending names in it. Small chunks always fit. */
struct pt_buffer *stream_begin(void);
/*
 * Writes it, with any losses. `spent` is the region whose figures it holds, or NULL. False if the
 * chunks were dropped for lack of memory. After a failed write it writes nothing more.
 */
bool stream_commit(struct live_region *spent);

/* Ends the stream, and removes the side file. */
void stream_close(bool keep_mapped);
/* Leaves both files to the parent of a fork. */
void stream_forget(void);

#endif
