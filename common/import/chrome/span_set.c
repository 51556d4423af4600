#include "common/import/chrome/span_set.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define MAX_TIME (INT64_MAX / 2) /* so that every difference fits */
#define NO_BEGINNING (MAP_MISSING - 1)
#define NAME_SEARCH_DEPTH 64 /* so that no trace takes quadratic time */

/* A B or b event. */
struct beginning {
	int64_t start;
	struct span_name name;
	uint32_t process, lane;
	uint32_t outer; /* of the same key, or NO_BEGINNING */
};

enum pairing_key {
	KEY_THREAD,
	KEY_SERIES,
	KEY_INCLUDES
};

static uint64_t key_of(const struct chrome_event *event, enum pairing_key kind)
{
	const uint64_t parts[] = { (uint64_t)event->pid,
				   kind == KEY_SERIES ? event->series : (uint64_t)event->tid };

	return hash_bytes(parts, sizeof(parts), kind);
}

static uint32_t find_process(struct span_set *set, int64_t pid)
{
	const uint32_t next = (uint32_t)set->process_count;
	const uint32_t index = map_get_or_put(&set->processes_by_pid, (uint64_t)pid, next);

	if (index == next) {
		RESERVE(set->processes, set->process_capacity, set->process_count + 1);
		set->processes[set->process_count++] = (struct chrome_process){
			.pid = pid, .first_lane = SPAN_SET_NONE, .module = LLVM_EVENTS_NONE
		};
	}
	return index;
}

static uint32_t find_lane(struct span_set *set, const struct chrome_event *event,
			  enum pairing_key kind)
{
	const uint32_t next = (uint32_t)set->lane_count;
	const uint32_t index = map_get_or_put(&set->lanes_by_key, key_of(event, kind), next);

	if (index == next) {
		struct chrome_process *process = &set->processes[set->last.process];

		RESERVE(set->lanes, set->lane_capacity, set->lane_count + 1);
		set->lanes[set->lane_count++] = (struct lane){ .next = process->first_lane,
							       .is_thread = kind == KEY_THREAD };
		process->first_lane = index;
	}
	return index;
}

/* Makes `last` the event's process and thread. */
static void locate(struct span_set *set, const struct chrome_event *event)
{
	if (set->last.valid && set->last.pid == event->pid && set->last.tid == event->tid)
		return;
	set->last.valid = true;
	set->last.pid = event->pid;
	set->last.tid = event->tid;
	set->last.process = find_process(set, event->pid);
	set->last.lane = find_lane(set, event, KEY_THREAD);
}

static void add_span(struct span_set *set, uint32_t process_index, uint32_t lane_index,
		     struct span span)
{
	struct chrome_process *process = &set->processes[process_index];
	struct lane *lane = &set->lanes[lane_index];
	const enum detail_kind kind = set->events.timers[span.name.timer].detail_kind;

	RESERVE(lane->spans, lane->capacity, lane->count + 1);
	lane->spans[lane->count++] = span;
	if (kind == DETAIL_ROOT) {
		lane->has_root = true;
		process->root = span.name;
		process->root_count++;
	} else if (kind == DETAIL_MODULE && span.name.detail != LLVM_EVENTS_NONE) {
		process->has_several_modules |=
			process->module != LLVM_EVENTS_NONE && process->module != span.name.detail;
		process->module = span.name.detail;
	}
}

static void add_total(struct chrome_process *process, struct total_event total)
{
	RESERVE(process->totals, process->total_capacity, process->total_count + 1);
	process->totals[process->total_count++] = total;
}

static void count_span(struct span_set *set, const struct chrome_event *event,
		       enum pairing_key kind)
{
	set->span_count++;
	set->without_pid += event->pid == CHROME_NO_VALUE ||
			    (event->tid == CHROME_NO_VALUE && kind != KEY_SERIES);
}

static bool is_time(int64_t time)
{
	return time >= -MAX_TIME && time <= MAX_TIME;
}

static bool add_complete(struct span_set *set, const struct chrome_event *event)
{
	if (!is_time(event->start) || event->duration < 0 ||
	    event->duration > MAX_TIME - event->start || event->name.length == 0)
		return false;
	locate(set, event);
	count_span(set, event, KEY_THREAD);
	if (event->count >= 0 && slice_starts_with(event->name, TOTAL_EVENT_PREFIX)) {
		add_total(&set->processes[set->last.process],
			  (struct total_event){ llvm_events_timer(&set->events, event->name),
						event->duration, event->count });
		return true;
	}
	if (set->complete_count++ == 0 || event->duration < set->shortest)
		set->shortest = event->duration;
	add_span(set, set->last.process, set->last.lane,
		 (struct span){ event->start, event->start + event->duration,
				llvm_events_add_span(&set->events, event->name, event->detail) });
	return true;
}

/* Clang's includes are written as asynchronous, but they are the work of their thread. */
static enum pairing_key pairing_of(const struct chrome_event *event)
{
	if (event->phase == 'B' || event->phase == 'E')
		return KEY_THREAD;
	return slice_is(event->name, "Source") ? KEY_INCLUDES : KEY_SERIES;
}

static bool add_beginning(struct span_set *set, const struct chrome_event *event)
{
	if (!is_time(event->start))
		return false;

	const enum pairing_key kind = pairing_of(event);
	const uint64_t key = key_of(event, kind);
	/* An unnamed beginning is kept too, or its end would close another span. */
	const struct slice name = event->name.length > 0 ? event->name : slice_of("?");

	locate(set, event);
	RESERVE(set->beginnings, set->beginning_capacity, set->beginning_count + 1);
	set->beginnings[set->beginning_count] = (struct beginning){
		.start = event->start,
		.name = llvm_events_add_span(&set->events, name, event->detail),
		.process = set->last.process,
		.lane = kind == KEY_SERIES ? find_lane(set, event, kind) : set->last.lane,
		.outer = map_get_or_put(&set->innermost_by_key, key, NO_BEGINNING),
	};
	map_put(&set->innermost_by_key, key, (uint32_t)set->beginning_count++);
	count_span(set, event, kind);
	set->unpaired++;
	return true;
}

/* Removes and returns the innermost open span of this name, or else the innermost of all. */
static uint32_t take_beginning(struct span_set *set, uint64_t key, uint32_t innermost,
			       struct slice name)
{
	struct beginning *all = set->beginnings;
	uint32_t at = innermost, inner = NO_BEGINNING;

	for (int i = 0; name.length > 0 && at != NO_BEGINNING && i < NAME_SEARCH_DEPTH; i++) {
		const struct slice open =
			string_table_text(&set->events.timer_texts, all[at].name.timer);

		if (open.length == name.length && memcmp(open.text, name.text, name.length) == 0) {
			if (at == innermost)
				break;
			all[inner].outer = all[at].outer;
			return at;
		}
		inner = at;
		at = all[at].outer;
	}
	map_put(&set->innermost_by_key, key, all[innermost].outer);
	return innermost;
}

static bool add_ending(struct span_set *set, const struct chrome_event *event)
{
	const uint64_t key = key_of(event, pairing_of(event));
	const uint32_t innermost = map_get(&set->innermost_by_key, key);

	if (innermost >= NO_BEGINNING) {
		set->unpaired++;
		return true;
	}

	const uint32_t index = take_beginning(set, key, innermost, event->name);
	const struct beginning beginning = set->beginnings[index];

	set->beginning_count -= index + 1 == set->beginning_count;
	set->unpaired--;
	if (!is_time(event->start) || event->start < beginning.start)
		return false;
	add_span(set, beginning.process, beginning.lane,
		 (struct span){ beginning.start, event->start, beginning.name });
	return true;
}

static void add_metadata(struct span_set *set, const struct chrome_event *event)
{
	const bool of_process = slice_is(event->name, "process_name");

	if (event->given_name.length == 0 ||
	    !(of_process || (slice_is(event->name, "thread_name") && event->tid == event->pid)))
		return;
	locate(set, event);

	struct chrome_process *process = &set->processes[set->last.process];
	char **name = of_process ? &process->name : &process->main_thread_name;

	free(*name);
	*name = xstrndup(event->given_name.text, event->given_name.length);
}

static bool add_event(struct span_set *set, const struct chrome_event *event)
{
	switch (event->phase) {
	case 'X':
		return add_complete(set, event);
	case 'B':
	case 'b':
	case 'S':
		return add_beginning(set, event);
	case 'E':
	case 'e':
	case 'F':
		return add_ending(set, event);
	case 'M':
		add_metadata(set, event);
		return true;
	default: /* instants, counters and flows take no time */
		return event->phase != '\0' || event->empty;
	}
}

void span_set_add(struct span_set *set, const struct chrome_event *event)
{
	set->unusable += !add_event(set, event);
}

static void forget_beginnings(struct span_set *set)
{
	map_free(&set->innermost_by_key);
	set->beginning_count = 0;
}

void span_set_note_damage(struct span_set *set)
{
	set->damaged = true;
	forget_beginnings(set);
}

/* Finds total events that lack their count. Each starts at 0, alone on a thread of its own. */
static void find_bare_totals(struct span_set *set, struct chrome_process *process)
{
	if (set->lanes[process->first_lane].next == SPAN_SET_NONE)
		return;
	for (uint32_t at = process->first_lane; at != SPAN_SET_NONE; at = set->lanes[at].next) {
		struct lane *lane = &set->lanes[at];

		if (lane->count != 1 || lane->spans[0].start != 0)
			continue;

		const struct span *span = &lane->spans[0];

		if (slice_starts_with(string_table_text(&set->events.timer_texts, span->name.timer),
				      TOTAL_EVENT_PREFIX)) {
			add_total(process, (struct total_event){ span->name.timer, span->end,
								 CHROME_NO_VALUE });
			lane->count = 0;
		}
	}
}

void span_set_finish(struct span_set *set)
{
	forget_beginnings(set);
	for (size_t i = 0; i < set->process_count; i++)
		find_bare_totals(set, &set->processes[i]);
}

void span_set_free(struct span_set *set)
{
	for (size_t i = 0; i < set->process_count; i++) {
		free(set->processes[i].name);
		free(set->processes[i].main_thread_name);
		free(set->processes[i].totals);
	}
	for (size_t i = 0; i < set->lane_count; i++)
		free(set->lanes[i].spans);
	llvm_events_free(&set->events);
	map_free(&set->processes_by_pid);
	map_free(&set->lanes_by_key);
	map_free(&set->innermost_by_key);
	free(set->processes);
	free(set->lanes);
	free(set->beginnings);
}
