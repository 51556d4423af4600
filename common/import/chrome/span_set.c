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

enum key_kind {
	KEY_THREAD,
	KEY_SERIES,
	KEY_INCLUDES
};

static uint64_t key_of(const struct event *event, enum key_kind kind)
{
	const uint64_t parts[] = { (uint64_t)event->pid,
				   kind == KEY_SERIES ? event->series : (uint64_t)event->tid };

	return hash_bytes(parts, sizeof(parts), kind);
}

static uint32_t find_process(struct timeline *timeline, int64_t pid)
{
	const uint32_t next = (uint32_t)timeline->process_count;
	const uint32_t index = map_get_or_put(&timeline->processes_by_pid, (uint64_t)pid, next);

	if (index == next) {
		RESERVE(timeline->processes, timeline->process_capacity,
			timeline->process_count + 1);
		timeline->processes[timeline->process_count++] = (struct process){
			.pid = pid, .first_lane = TIMELINE_NONE, .module = GLOSSARY_NONE
		};
	}
	return index;
}

static uint32_t find_lane(struct timeline *timeline, const struct event *event, enum key_kind kind)
{
	const uint32_t next = (uint32_t)timeline->lane_count;
	const uint32_t index = map_get_or_put(&timeline->lanes_by_key, key_of(event, kind), next);

	if (index == next) {
		struct process *process = &timeline->processes[timeline->last.process];

		RESERVE(timeline->lanes, timeline->lane_capacity, timeline->lane_count + 1);
		timeline->lanes[timeline->lane_count++] =
			(struct lane){ .next = process->first_lane,
				       .is_thread = kind == KEY_THREAD };
		process->first_lane = index;
	}
	return index;
}

/* Makes `last` the event's process and thread. */
static void locate(struct timeline *timeline, const struct event *event)
{
	if (timeline->last.valid && timeline->last.pid == event->pid &&
	    timeline->last.tid == event->tid)
		return;
	timeline->last.valid = true;
	timeline->last.pid = event->pid;
	timeline->last.tid = event->tid;
	timeline->last.process = find_process(timeline, event->pid);
	timeline->last.lane = find_lane(timeline, event, KEY_THREAD);
}

static void add_span(struct timeline *timeline, uint32_t process_index, uint32_t lane_index,
		     struct span span)
{
	struct process *process = &timeline->processes[process_index];
	struct lane *lane = &timeline->lanes[lane_index];
	const enum role role = timeline->glossary.timers[span.name.timer].role;

	RESERVE(lane->spans, lane->capacity, lane->count + 1);
	lane->spans[lane->count++] = span;
	if (role == ROLE_ROOT) {
		lane->has_root = true;
		process->root = span.name;
		process->root_count++;
	} else if (role == ROLE_MODULE && span.name.detail != GLOSSARY_NONE) {
		process->has_several_modules |=
			process->module != GLOSSARY_NONE && process->module != span.name.detail;
		process->module = span.name.detail;
	}
}

static void add_summary(struct process *process, struct summary summary)
{
	RESERVE(process->summaries, process->summary_capacity, process->summary_count + 1);
	process->summaries[process->summary_count++] = summary;
}

static void count_span(struct timeline *timeline, const struct event *event, enum key_kind kind)
{
	timeline->span_count++;
	timeline->homeless += event->pid == EVENT_NO_VALUE ||
			      (event->tid == EVENT_NO_VALUE && kind != KEY_SERIES);
}

static bool is_time(int64_t time)
{
	return time >= -MAX_TIME && time <= MAX_TIME;
}

static bool add_whole(struct timeline *timeline, const struct event *event)
{
	if (!is_time(event->start) || event->duration < 0 ||
	    event->duration > MAX_TIME - event->start || event->name.length == 0)
		return false;
	locate(timeline, event);
	count_span(timeline, event, KEY_THREAD);
	if (event->count >= 0 && slice_starts_with(event->name, SUMMARY_PREFIX)) {
		add_summary(&timeline->processes[timeline->last.process],
			    (struct summary){ glossary_timer(&timeline->glossary, event->name),
					      event->duration, event->count });
		return true;
	}
	if (timeline->whole_count++ == 0 || event->duration < timeline->shortest)
		timeline->shortest = event->duration;
	add_span(timeline, timeline->last.process, timeline->last.lane,
		 (struct span){
			 event->start, event->start + event->duration,
			 glossary_add_span(&timeline->glossary, event->name, event->detail) });
	return true;
}

/* Clang's includes are written as asynchronous, but they are the work of their thread. */
static enum key_kind pairing_of(const struct event *event)
{
	if (event->phase == 'B' || event->phase == 'E')
		return KEY_THREAD;
	return slice_is(event->name, "Source") ? KEY_INCLUDES : KEY_SERIES;
}

static bool add_beginning(struct timeline *timeline, const struct event *event)
{
	if (!is_time(event->start))
		return false;

	const enum key_kind kind = pairing_of(event);
	const uint64_t key = key_of(event, kind);
	/* Even one with no name must be there for its end to find. */
	const struct slice name = event->name.length > 0 ? event->name : (struct slice){ "?", 1 };

	locate(timeline, event);
	RESERVE(timeline->beginnings, timeline->beginning_capacity, timeline->beginning_count + 1);
	timeline->beginnings[timeline->beginning_count] = (struct beginning){
		.start = event->start,
		.name = glossary_add_span(&timeline->glossary, name, event->detail),
		.process = timeline->last.process,
		.lane = kind == KEY_SERIES ? find_lane(timeline, event, kind) : timeline->last.lane,
		.outer = map_get_or_put(&timeline->innermost_by_key, key, NO_BEGINNING),
	};
	map_put(&timeline->innermost_by_key, key, (uint32_t)timeline->beginning_count++);
	count_span(timeline, event, kind);
	timeline->unpaired++;
	return true;
}

/* Takes off the open spans the innermost one of the event's name, or else the innermost. */
static uint32_t take_beginning(struct timeline *timeline, uint64_t key, uint32_t innermost,
			       struct slice name)
{
	struct beginning *all = timeline->beginnings;
	uint32_t at = innermost, inner = NO_BEGINNING;

	for (int i = 0; name.length > 0 && at != NO_BEGINNING && i < NAME_SEARCH_DEPTH; i++) {
		const struct slice open =
			string_table_text(&timeline->glossary.timer_texts, all[at].name.timer);

		if (open.length == name.length && memcmp(open.text, name.text, name.length) == 0) {
			if (at == innermost)
				break;
			all[inner].outer = all[at].outer;
			return at;
		}
		inner = at;
		at = all[at].outer;
	}
	map_put(&timeline->innermost_by_key, key, all[innermost].outer);
	return innermost;
}

static bool add_ending(struct timeline *timeline, const struct event *event)
{
	const uint64_t key = key_of(event, pairing_of(event));
	const uint32_t innermost = map_get(&timeline->innermost_by_key, key);

	if (innermost >= NO_BEGINNING) {
		timeline->unpaired++;
		return true;
	}

	const uint32_t index = take_beginning(timeline, key, innermost, event->name);
	const struct beginning beginning = timeline->beginnings[index];

	timeline->beginning_count -= index + 1 == timeline->beginning_count;
	timeline->unpaired--;
	if (!is_time(event->start) || event->start < beginning.start)
		return false;
	add_span(timeline, beginning.process, beginning.lane,
		 (struct span){ beginning.start, event->start, beginning.name });
	return true;
}

static void add_metadata(struct timeline *timeline, const struct event *event)
{
	const bool of_process = slice_is(event->name, "process_name");

	if (event->given_name.length == 0 ||
	    !(of_process || (slice_is(event->name, "thread_name") && event->tid == event->pid)))
		return;
	locate(timeline, event);

	struct process *process = &timeline->processes[timeline->last.process];
	char **name = of_process ? &process->name : &process->main_thread_name;

	free(*name);
	*name = xstrndup(event->given_name.text, event->given_name.length);
}

static bool add_event(struct timeline *timeline, const struct event *event)
{
	switch (event->phase) {
	case 'X':
		return add_whole(timeline, event);
	case 'B':
	case 'b':
	case 'S':
		return add_beginning(timeline, event);
	case 'E':
	case 'e':
	case 'F':
		return add_ending(timeline, event);
	case 'M':
		add_metadata(timeline, event);
		return true;
	default: /* instants, counters and flows take no time */
		return event->phase != '\0' || event->empty;
	}
}

void timeline_add(struct timeline *timeline, const struct event *event)
{
	timeline->unusable += !add_event(timeline, event);
}

static void forget_beginnings(struct timeline *timeline)
{
	map_free(&timeline->innermost_by_key);
	timeline->beginning_count = 0;
}

void timeline_break(struct timeline *timeline)
{
	timeline->damaged = true;
	forget_beginnings(timeline);
}

/* A summary that has lost its count still starts at 0, alone on a thread beside others. */
static void find_bare_summaries(struct timeline *timeline, struct process *process)
{
	if (timeline->lanes[process->first_lane].next == TIMELINE_NONE)
		return;
	for (uint32_t at = process->first_lane; at != TIMELINE_NONE;
	     at = timeline->lanes[at].next) {
		struct lane *lane = &timeline->lanes[at];

		if (lane->count != 1 || lane->spans[0].start != 0)
			continue;

		const struct span *span = &lane->spans[0];

		if (slice_starts_with(
			    string_table_text(&timeline->glossary.timer_texts, span->name.timer),
			    SUMMARY_PREFIX)) {
			add_summary(process, (struct summary){ span->name.timer, span->end,
							       EVENT_NO_VALUE });
			lane->count = 0;
		}
	}
}

void timeline_finish(struct timeline *timeline)
{
	forget_beginnings(timeline);
	for (size_t i = 0; i < timeline->process_count; i++)
		find_bare_summaries(timeline, &timeline->processes[i]);
}

void timeline_free(struct timeline *timeline)
{
	for (size_t i = 0; i < timeline->process_count; i++) {
		free(timeline->processes[i].name);
		free(timeline->processes[i].main_thread_name);
		free(timeline->processes[i].summaries);
	}
	for (size_t i = 0; i < timeline->lane_count; i++)
		free(timeline->lanes[i].spans);
	glossary_free(&timeline->glossary);
	map_free(&timeline->processes_by_pid);
	map_free(&timeline->lanes_by_key);
	map_free(&timeline->innermost_by_key);
	free(timeline->processes);
	free(timeline->lanes);
	free(timeline->beginnings);
}
