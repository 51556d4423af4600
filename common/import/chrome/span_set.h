/*
 * Collects the spans of one trace by process and thread. A span is one complete event, or a begin
 * event paired with its end. All are kept until the trace ends, as a parent may follow its
 * children.
 */
#ifndef CHROME_SPAN_SET_H
#define CHROME_SPAN_SET_H

#include "common/import/chrome/chrome_event.h"
#include "common/import/chrome/llvm_events.h"

#define SPAN_SET_MAX_SPANS (1 << 24)
#define SPAN_SET_MAX_LANES (1 << 19)
#define SPAN_SET_NONE UINT32_MAX
#define TOTAL_EVENT_PREFIX "Total "

struct span {
	int64_t start, end;
	struct span_name name;
};

/* A thread, or one series of asynchronous spans. */
struct lane {
	struct span *spans; /* in file order; a pair is placed by its end event */
	size_t count, capacity;
	uint32_t next; /* of the same process, or SPAN_SET_NONE */
	bool is_thread, has_root;
};

/* LLVM's `Total X` event: the sum of all spans named X, even those that it dropped. */
struct total_event {
	uint32_t timer;
	int64_t duration, count; /* the count may be CHROME_NO_VALUE */
};

struct chrome_process {
	int64_t pid;
	uint32_t first_lane;
	char *name, *main_thread_name; /* or NULL */
	struct span_name root;	       /* the last of `root_count` */
	size_t root_count;
	uint32_t module; /* the detail that names it, or LLVM_EVENTS_NONE */
	bool has_several_modules;
	struct total_event *totals;
	size_t total_count, total_capacity;
};

/* A zeroed struct is empty. */
struct span_set {
	struct llvm_events events;
	struct chrome_process *processes;
	size_t process_count, process_capacity;
	struct lane *lanes;
	size_t lane_count, lane_capacity;
	size_t span_count; /* includes total events and spans still open */
	int64_t shortest;  /* of the complete (X) events, if there are any */
	size_t complete_count;
	size_t unusable, unpaired; /* events that were left out */
	bool damaged;		   /* the file is, so more may be lost */
	size_t without_pid;	   /* of `span_count`, those that lack their process or thread */

	struct map processes_by_pid, lanes_by_key, innermost_by_key;
	struct beginning *beginnings;
	size_t beginning_count, beginning_capacity;
	struct {
		int64_t pid, tid;
		uint32_t process, lane;
		bool valid;
	} last;
};

void span_set_add(struct span_set *set, const struct chrome_event *event);
/* Drops every open span, since the damaged text may have held its end. */
void span_set_note_damage(struct span_set *set);
/* After the last event. */
void span_set_finish(struct span_set *set);
void span_set_free(struct span_set *set);

static inline bool span_set_too_large(const struct span_set *set)
{
	return set->span_count > SPAN_SET_MAX_SPANS || set->lane_count > SPAN_SET_MAX_LANES;
}

#endif
