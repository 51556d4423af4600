#include "common/import/chrome/span_set.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define MAX_TIME (INT64_MAX / 2) /* so that every difference fits */
#define UNNAMED "(unnamed)"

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
			.pid = pid, .first_lane = LANE_NONE, .module = LLVM_EVENTS_NONE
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

static void note_role(struct span_set *set, struct lane *lane, struct span_name name)
{
	struct chrome_process *process = &set->processes[set->last.process];
	const enum detail_kind kind = set->events.timers[name.timer].detail_kind;

	if (kind == DETAIL_ROOT) {
		lane->has_root = true;
		process->root = name.timer;
		process->root_count++;
	} else if (kind == DETAIL_MODULE && name.detail < LLVM_EVENTS_SOURCE) {
		process->has_several_modules |=
			process->module != LLVM_EVENTS_NONE && process->module != name.detail;
		process->module = name.detail;
	}
}

/* Does one function, class or variable take most of the event? LLVM has written it just before. */
static bool is_named_inside(const struct span_set *set, const struct chrome_event *event)
{
	const struct lane *lane = &set->lanes[set->last.lane];
	const struct span *last = lane->count > 0 ? &lane->spans[lane->count - 1] : NULL;

	return last != NULL && last->name.timer != LLVM_EVENTS_NONE &&
	       last->start >= event->start && last->end - event->start <= event->duration &&
	       last->end - last->start > event->duration / 2 &&
	       llvm_events_names_definition(&set->events, last->name);
}

static uint32_t find_source(struct span_set *set, const struct chrome_event *event, uint32_t detail)
{
	struct sources *sources = &set->events.sources;

	if (detail != LLVM_EVENTS_NONE) {
		if (event->source.length > 0 && slice_starts_with(event->name, "Instantiate"))
			sources_locate_template(sources, event);
		return detail;
	}
	if (event->source.length > 0 || event->detail.length == 0)
		return sources_add_argument(sources, event) | LLVM_EVENTS_SOURCE;
	return sources_add_detail(sources, event, is_named_inside(set, event)) | LLVM_EVENTS_SOURCE;
}

/* Of a complete or a begin event. */
static inline struct span_name name_span(struct span_set *set, const struct chrome_event *event,
					 struct lane *lane)
{
	const struct slice text = event->name.length > 0       ? event->name
				  : event->category.length > 0 ? event->category
							       : slice_of(UNNAMED);
	struct span_name name = llvm_events_add_span(&set->events, text, event->detail);

	if (event->source.length > 0 || event->duration >= SOURCES_COSTLY_NS)
		name.detail = find_source(set, event, name.detail);
	note_role(set, lane, name);
	return name;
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
	    event->duration > MAX_TIME - event->start)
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

	struct lane *lane = &set->lanes[set->last.lane];
	const int64_t end = event->start + event->duration;

	set->last_time = MAX(set->last_time, end);
	lane_add(lane, (struct span){ event->start, end, name_span(set, event, lane) });
	return true;
}

/* Clang's includes are written as asynchronous, but they are the work of their thread. */
static enum pairing_key pairing_of(const struct chrome_event *event)
{
	if (event->phase == 'B' || event->phase == 'E')
		return KEY_THREAD;
	return slice_is(event->name, "Source") ? KEY_INCLUDES : KEY_SERIES;
}

static bool add_edge(struct span_set *set, const struct chrome_event *event, bool is_end)
{
	if (!is_time(event->start))
		return false;
	locate(set, event);

	const enum pairing_key kind = pairing_of(event);
	const struct series_key key = {
		.local = key_of(event, kind),
		.shared = kind == KEY_SERIES && !event->is_local ? event->series : 0,
		.lane = kind == KEY_SERIES ? find_lane(set, event, kind) : set->last.lane,
		.in_pairs = kind == KEY_INCLUDES,
	};

	if (is_end) {
		const struct span_name name = {
			event->name.length > 0 ? llvm_events_timer(&set->events, event->name)
					       : LLVM_EVENTS_NONE,
			sources_add_argument(&set->events.sources, event) | LLVM_EVENTS_SOURCE,
		};

		pairing_add_end(&set->pairing, &key, set->lanes, event->start, name);
	} else {
		count_span(set, event, kind);
		pairing_add_beginning(&set->pairing, &key, event->start,
				      name_span(set, event, &set->lanes[key.lane]));
	}
	return true;
}

/* Bazel draws these as threads: the actions that held up the build, and the pauses of all. */
static bool repeats_others(struct slice thread)
{
	return slice_is(thread, "Critical Path") || slice_is(thread, "Garbage Collector");
}

static void add_metadata(struct span_set *set, const struct chrome_event *event)
{
	const bool of_process = slice_is(event->name, "process_name");
	const struct slice given = event->given_name;

	if (given.length == 0 || !(of_process || slice_is(event->name, "thread_name")))
		return;
	locate(set, event);
	if (!of_process && repeats_others(given))
		set->lanes[set->last.lane].aside =
			label_intern(LABEL_TIMER, LABEL_NONE, given.text, given.length);
	if (!of_process && event->tid != event->pid)
		return;

	struct chrome_process *process = &set->processes[set->last.process];
	char **name = of_process ? &process->name : &process->main_thread_name;

	free(*name);
	*name = xstrndup(given.text, given.length);
}

static bool add_event(struct span_set *set, const struct chrome_event *event)
{
	if (event->phase == 'X')
		return add_complete(set, event);
	if (event->phase != 'M' && is_time(event->start))
		set->last_time = MAX(set->last_time, event->start);
	switch (event->phase) {
	case 'B':
	case 'b':
	case 'S':
		return add_edge(set, event, false);
	case 'E':
	case 'e':
	case 'F':
		return add_edge(set, event, true);
	case 'M':
		add_metadata(set, event);
		return true;
	case 'P':
		set->samples++;
		return true;
	default: /* instants, counters and flows take no time */
		return event->phase != '\0' || event->empty;
	}
}

void span_set_add(struct span_set *set, const struct chrome_event *event)
{
	set->unusable += !add_event(set, event);
}

/* Finds total events that lack their count. Each starts at 0, alone on a thread of its own. */
static void find_bare_totals(struct span_set *set, struct chrome_process *process)
{
	if (set->lanes[process->first_lane].next == LANE_NONE)
		return;
	for (uint32_t at = process->first_lane; at != LANE_NONE; at = set->lanes[at].next) {
		struct lane *lane = &set->lanes[at];

		if (lane->count != 1 || lane->unended > 0 || lane->spans[0].start != 0)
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
	pairing_finish(&set->pairing, set->lanes, set->lane_count, set->last_time);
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
	pairing_free(&set->pairing);
	free(set->processes);
	free(set->lanes);
}
