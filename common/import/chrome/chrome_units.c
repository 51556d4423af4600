#include "common/import/chrome/chrome_units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/path.h"
#include "common/import/chrome/join_names.h"
#include "common/import/chrome/nesting.h"
#include "common/import/chrome/workers.h"

enum coverage {
	COVERAGE_UNKNOWN,
	COVERAGE_COMPLETE,
	COVERAGE_DROPPED
};

struct time_range {
	int64_t start, end;
	bool has_thread_spans, has_spans;
};

static const struct lane *lane_at(const struct span_set *set, uint32_t index)
{
	return index != LANE_NONE ? &set->lanes[index] : NULL;
}

/* A total event also counts the spans that LLVM dropped for being too short. */
static bool shows_dropped_spans(struct llvm_events *events, const struct total_event *total)
{
	const char *text = string_table_text(&events->timer_texts, total->timer).text;
	char *name = xstrdup(text + strlen(TOTAL_EVENT_PREFIX));
	const uint32_t timer = llvm_events_timer(events, slice_of(name));

	free(name);
	return total->count > events->timers[timer].events;
}

static enum coverage find_coverage(struct span_set *set)
{
	enum coverage coverage = COVERAGE_UNKNOWN;

	for (size_t i = 0; i < set->process_count; i++) {
		const struct chrome_process *process = &set->processes[i];

		for (size_t j = 0; j < process->total_count; j++) {
			if (shows_dropped_spans(&set->events, &process->totals[j]))
				return COVERAGE_DROPPED;
			if (process->totals[j].count != CHROME_NO_VALUE)
				coverage = COVERAGE_COMPLETE;
		}
	}
	return coverage;
}

/* The greatest of 1, 2, 5, 10, 20... that is no longer than any span, or 0. */
static int64_t infer_granularity(const struct span_set *set)
{
	const int64_t shortest = set->complete_count > 0 ? set->shortest : 0;
	int64_t power = 1;

	while (power <= shortest / 10)
		power *= 10;

	const int64_t digit = shortest / power;

	return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : digit);
}

static struct time_range measure(const struct span_set *set, const struct chrome_process *process)
{
	struct time_range range = { .start = INT64_MAX, .end = INT64_MIN };

	for (const struct lane *lane = lane_at(set, process->first_lane); lane != NULL;
	     lane = lane_at(set, lane->next)) {
		range.has_spans |= lane->count > 0;
		range.has_thread_spans |=
			lane->count > 0 && lane->is_thread && lane->aside == LABEL_NONE;
		for (size_t i = 0; i < lane->count; i++) {
			if (lane->spans[i].start < range.start)
				range.start = lane->spans[i].start;
			if (lane->spans[i].end > range.end)
				range.end = lane->spans[i].end;
		}
	}
	return range;
}

static bool is_link(const struct llvm_events *events, const struct chrome_process *process)
{
	return process->root_count > 0 &&
	       slice_is(string_table_text(&events->timer_texts, process->root), "ExecuteLinker");
}

static bool has_timings(const struct span_set *set, const struct chrome_process *process)
{
	const struct lane *lane = lane_at(set, process->first_lane);

	while (lane != NULL && lane->count == 0)
		lane = lane_at(set, lane->next);
	return lane != NULL || process->total_count > 0;
}

static char *name_unit(const struct datafile *datafile, const struct span_set *set,
		       const struct chrome_process *process, bool alone)
{
	const struct llvm_events *events = &set->events;

	if (process->module != LLVM_EVENTS_NONE && !process->has_several_modules &&
	    !is_link(events, process))
		return path_normalise(
			string_table_text(&events->detail_texts, process->module).text);
	if (alone || process->pid == CHROME_NO_VALUE)
		return xstrdup(datafile_path(datafile));
	if (process->name != NULL)
		return xasprintf("%s (%s)", datafile_path(datafile), process->name);
	return xasprintf("%s (process %" PRId64 ")", datafile_path(datafile), process->pid);
}

/* The aside that a lane goes under, or LABEL_NONE. */
static label_id aside_of(const struct lane *lane, const struct time_range *range)
{
	if (!range->has_thread_spans)
		return LABEL_NONE;
	return lane->is_thread ? lane->aside : label_timer(NULL, "Asynchronous spans");
}

static void set_number(struct unit *unit, const char *key, int64_t number)
{
	char text[sizeof("-9223372036854775808")];

	snprintf(text, sizeof(text), "%" PRId64, number);
	unit_set_meta(unit, key, text);
}

static void set_start(struct unit *unit, int64_t epoch_seconds)
{
	const time_t seconds = (time_t)epoch_seconds;
	char text[sizeof("1970-01-01T00:00:00Z")];
	struct tm parts;

	if (epoch_seconds > 0 && gmtime_r(&seconds, &parts) != NULL &&
	    strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ", &parts) > 0)
		unit_set_meta(unit, PT_META_START, text);
}

static void describe(struct unit *unit, const struct chrome_process *process)
{
	const bool is_llvm = process->root_count > 0 || process->total_count > 0;
	const char *thread = process->main_thread_name;

	unit_set_meta(unit, PT_META_PRODUCER, is_llvm ? "LLVM time trace" : "Chrome trace events");
	unit_set_meta(unit, PT_META_CLOCK, "elapsed time of trace events");
	/* The process is "clang" where its thread is "clang++-19". */
	if (process->name != NULL)
		unit_set_meta(unit, PT_META_COMPILER,
			      thread != NULL && starts_with(thread, process->name) ? thread
										   : process->name);
	if (process->pid > 0 && process->pid <= INT32_MAX)
		set_number(unit, PT_META_PID, process->pid);
}

/* Lost spans make the total partial, unless a root span covers the whole compile. */
static bool has_partial_total(const struct span_set *set, const struct chrome_process *process)
{
	return process->root_count == 0 &&
	       (set->damaged || set->unusable > 0 || set->pairing.unpaired > 0);
}

/* Returns how many lanes were added up. */
static int64_t add_lanes(struct nesting *nesting, struct span_set *set,
			 const struct chrome_process *process, const struct time_range *range)
{
	struct workers workers = workers_prepare(set, process);
	int64_t count = 0;

	for (const struct lane *lane = lane_at(set, process->first_lane); lane != NULL;
	     lane = lane_at(set, lane->next)) {
		struct lane_place place = { .aside = aside_of(lane, range) };

		if (lane->count == 0 || datafile_failure(nesting->datafile) != NULL)
			continue;
		if (place.aside == LABEL_NONE && workers_include(process, lane)) {
			place.path = &workers.path;
			place.replaces = workers.waited;
			workers.waited = 0;
		}
		count += place.aside == LABEL_NONE;
		nesting_add_lane(nesting, lane, place);
	}
	free(workers.path.spans);
	return count;
}

/* Says what the thread was in when the trace ended, as for a recorded compile that was killed. */
static void add_open_work(struct datafile *datafile, struct span_set *set, const struct lane *lane)
{
	struct open_work *work = NULL;

	for (size_t i = lane->count; i-- > lane->count - lane->unended;) {
		const struct span *span = &lane->spans[i];
		const struct source *source = llvm_events_source(&set->events, span->name);
		const label_id subject = source != NULL ? source->subject : LABEL_NONE;

		if (span->end < set->last_time)
			continue;
		if (work == NULL)
			work = datafile_add_open_work(datafile);
		strings_add(&work->timers, "%s%s%s",
			    string_table_text(&set->events.timer_texts, span->name.timer).text,
			    subject != LABEL_NONE ? " " : "",
			    subject != LABEL_NONE ? label_name(subject) : "");
		work->for_ns = span->end - span->start;
	}
}

static struct unit *add_unit(struct nesting *nesting, struct span_set *set,
			     const struct chrome_process *process, bool alone)
{
	const struct time_range range = measure(set, process);
	char *name = name_unit(nesting->datafile, set, process, alone);

	nesting_begin_unit(nesting, name);

	const int64_t threads = add_lanes(nesting, set, process, &range);

	nesting_add_totals(nesting, process, label_timer(NULL, "Compiler's totals"));

	const bool partial = has_partial_total(set, process);
	struct unit *unit = nesting_end_unit(nesting, partial);

	free(name);
	describe(unit, process);
	if (threads > 1)
		set_number(unit, PT_META_THREADS, threads);
	if (range.has_spans && !partial) {
		unit->whole = figures_measured(HAS_ELAPSED);
		unit->whole.elapsed = range.end - range.start;
	}
	for (const struct lane *lane = lane_at(set, process->first_lane); lane != NULL;
	     lane = lane_at(set, lane->next))
		if (lane->is_thread)
			add_open_work(nesting->datafile, set, lane);
	return unit;
}

void chrome_units_add(struct datafile *datafile, struct span_set *set, int64_t epoch_seconds)
{
	struct nesting nesting = { .datafile = datafile, .events = &set->events };
	const struct attributes *places = &set->events.sources.template_places;
	const enum coverage coverage = find_coverage(set);
	const int64_t granularity = coverage == COVERAGE_DROPPED ? infer_granularity(set) : 0;
	size_t unit_count = 0;

	join_names(&set->events, coverage == COVERAGE_COMPLETE);
	for (size_t i = 0; i < set->process_count; i++)
		unit_count += has_timings(set, &set->processes[i]);
	for (size_t i = 0; i < set->process_count && datafile_failure(datafile) == NULL; i++) {
		if (!has_timings(set, &set->processes[i]))
			continue;

		struct unit *unit = add_unit(&nesting, set, &set->processes[i], unit_count == 1);

		set_start(unit, epoch_seconds);
		if (granularity > 0)
			set_number(unit, PT_META_GRANULARITY, granularity);
	}
	for (size_t i = 0; i < places->count; i++)
		datafile_add_attribute(datafile, &places->items[i]);
	nesting_free(&nesting);
}
