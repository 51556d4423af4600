/*
 * Collects the spans of one trace by process and thread. A span is one complete event, or a begin
 * event paired with its end. All are kept until the trace ends, as a parent may follow its
 * children.
 */
#ifndef CHROME_SPAN_SET_H
#define CHROME_SPAN_SET_H

#include "common/import/chrome/pairing.h"

#define SPAN_SET_MAX_SPANS (1 << 24)
#define SPAN_SET_MAX_LANES (1 << 19)
#define SPAN_SET_EMPTY                                                                             \
	{                                                                                          \
		.last_time = INT64_MIN                                                             \
	}
#define TOTAL_EVENT_PREFIX "Total "

/* LLVM's `Total X` event: the sum of all spans named X, even those that it dropped. */
struct total_event {
	uint32_t timer;
	int64_t duration, count; /* the count may be CHROME_NO_VALUE */
};

struct chrome_process {
	int64_t pid;
	uint32_t first_lane;
	char *name, *main_thread_name; /* or NULL */
	uint32_t root;		       /* the timer of the last of `root_count` */
	size_t root_count;
	uint32_t module; /* the detail that names it, or LLVM_EVENTS_NONE */
	bool has_several_modules;
	struct total_event *totals;
	size_t total_count, total_capacity;
};

/* Starts as SPAN_SET_EMPTY. */
struct span_set {
	struct llvm_events events;
	struct chrome_process *processes;
	size_t process_count, process_capacity;
	struct lane *lanes;
	size_t lane_count, lane_capacity;
	size_t span_count; /* includes total events and spans still open */
	int64_t shortest;  /* of the complete (X) events, if there are any */
	size_t complete_count;
	int64_t last_time;  /* of any event */
	size_t unusable;    /* events that were left out */
	size_t samples;	    /* likewise */
	size_t without_pid; /* of `span_count`, those that lack their process or thread */
	bool damaged;	    /* the file is, so more may be lost */

	struct map processes_by_pid, lanes_by_key;
	struct pairing pairing;
	struct {
		int64_t pid, tid;
		uint32_t process, lane;
		bool valid;
	} last;
};

void span_set_add(struct span_set *set, const struct chrome_event *event);
/* After the last event. */
void span_set_finish(struct span_set *set);
void span_set_free(struct span_set *set);

static inline bool span_set_too_large(const struct span_set *set)
{
	return set->span_count > SPAN_SET_MAX_SPANS ||
	       set->pairing.end_count > SPAN_SET_MAX_SPANS || set->lane_count > SPAN_SET_MAX_LANES;
}

#endif
