/* Gives time to a thread's nodes: elapsed time slice by slice, CPU time window by window. */
#ifndef THREAD_WINDOW_H
#define THREAD_WINDOW_H

#include "recorder/base/state.h"

#define WINDOW_LIST_END UINT16_MAX

void window_begin(struct thread *thread);
/* Ends the slice and the window now, and begins the next. The thread may be a paused one. */
void window_close(struct thread *thread);
/* The same after the recorder's own writing, which is not the open timer's time. */
void window_close_outside_timers(struct thread *thread);
/* Gives the finished slices to their nodes. Reads no clock, and the running slice goes on. */
void window_settle(struct thread *thread);
/* Ends the slice at `now`, and the window if it is due. Returns whether it did that. */
bool window_charge(struct thread *thread, uint64_t now);

/* True if the slice is short and the window not over, so that window_add is enough. */
static inline bool window_is_quiet(const struct window *window, uint64_t now)
{
	return now - window->last < window->long_slice && now < window->end;
}

static inline void window_add(struct window *window, struct live_node *node, uint32_t index,
			      uint64_t now)
{
	node->window += now - window->last;
	window->last = now;
	if (UNLIKELY(node->next_touched == 0)) {
		/* Links count from 1, so that the root can be in the list. */
		node->next_touched = (uint16_t)window->touched;
		window->touched = index + 1;
	}
}

#endif
