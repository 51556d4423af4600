/* Misuse and losses, counted for the trace, and the first error. Safe on any thread. */
#ifndef RECORDER_BASE_LOSS_H
#define RECORDER_BASE_LOSS_H

#include "common/format/encode.h"

enum loss {
	LOSS_IDLE_STOP,
	LOSS_IDLE_END,
	LOSS_IDLE_LOCATE,
	LOSS_IDLE_UNIT_END,
	LOSS_NESTED_UNIT,
	LOSS_UNENDED_UNIT,
	LOSS_LEFT_OPEN,
	LOSS_TOO_DEEP,
	LOSS_BAD_HANDLE,
	LOSS_NULL_NAME,
	LOSS_LONG_NAME,
	LOSS_TOO_MANY_NAMES,
	LOSS_NO_MEMORY, /* also an error */
	LOSS_STUCK_THREAD,
	LOSS_KINDS,
};

#define LOSS_ROOM (LOSS_KINDS * 160) /* bytes that loss_put may need */

void loss_count(enum loss loss, uint64_t count);
/* Adds a chunk for each kind that was counted since the last call. */
void loss_put(struct pt_buffer *buffer);
void loss_forget(void);

/* Keeps `error` if it is the first. */
void loss_fail(int error);
/* Returns the first error, or 0, and forgets it. */
int loss_take_error(void);

#endif
