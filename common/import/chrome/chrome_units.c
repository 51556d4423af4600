#include "common/import/chrome/chrome_units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/path.h"
#include "common/import/chrome/join_names.h"
#include "common/import/chrome/nesting.h"

enum coverage {
	COVERAGE_UNKNOWN,
	COVERAGE_COMPLETE,
	COVERAGE_DROPPED
};

struct extent {
	int64_t start, end;
	bool has_thread_spans, has_spans;
};

static const struct lane *lane_at(const struct timeline *timeline, uint32_t index)
{
	return index != TIMELINE_NONE ? &timeline->lanes[index] : NULL;
}

/* A summary counts the spans that were dropped too. */
static bool shows_dropped_spans(struct glossary *glossary, const struct summary *summary)
{
	const char *text = string_table_text(&glossary->timer_texts, summary->timer).text;
	char *name = xstrdup(text + strlen(SUMMARY_PREFIX));
	const uint32_t timer = glossary_timer(glossary, (struct slice){ name, strlen(name) });

	free(name);
	return summary->count > glossary->timers[timer].events;
}

static enum coverage find_coverage(struct timeline *timeline)
{
	enum coverage coverage = COVERAGE_UNKNOWN;

	for (size_t i = 0; i < timeline->process_count; i++) {
		const struct process *process = &timeline->processes[i];

		for (size_t j = 0; j < process->summary_count; j++) {
			if (shows_dropped_spans(&timeline->glossary, &process->summaries[j]))
				return COVERAGE_DROPPED;
			if (process->summaries[j].count != EVENT_NO_VALUE)
				coverage = COVERAGE_COMPLETE;
		}
	}
	return coverage;
}

/* The greatest of 1, 2, 5, 10, 20... that is no longer than any span, or 0. */
static int64_t infer_granularity(const struct timeline *timeline)
{
	const int64_t shortest = timeline->whole_count > 0 ? timeline->shortest : 0;
	int64_t power = 1;

	while (power <= shortest / 10)
		power *= 10;

	const int64_t digit = shortest / power;

	return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : digit);
}

static struct extent measure(const struct timeline *timeline, const struct process *process)
{
	struct extent extent = { .start = INT64_MAX, .end = INT64_MIN };

	for (const struct lane *lane = lane_at(timeline, process->first_lane); lane != NULL;
	     lane = lane_at(timeline, lane->next)) {
		extent.has_spans |= lane->count > 0;
		extent.has_thread_spans |= lane->count > 0 && lane->is_thread;
		for (size_t i = 0; i < lane->count; i++) {
			if (lane->spans[i].start < extent.start)
				extent.start = lane->spans[i].start;
			if (lane->spans[i].end > extent.end)
				extent.end = lane->spans[i].end;
		}
	}
	return extent;
}

static bool is_link(const struct glossary *glossary, const struct process *process)
{
	return process->root_count > 0 &&
	       slice_is(string_table_text(&glossary->timer_texts, process->root.timer),
			"ExecuteLinker");
}

static char *name_unit(const struct source *source, const struct timeline *timeline,
		       const struct process *process)
{
	const struct glossary *glossary = &timeline->glossary;

	if (process->module != GLOSSARY_NONE && !process->has_several_modules &&
	    !is_link(glossary, process))
		return path_normalise(
			string_table_text(&glossary->detail_texts, process->module).text);
	if (timeline->process_count == 1 || process->pid == EVENT_NO_VALUE)
		return xstrdup(source_path(source));
	if (process->name != NULL)
		return xasprintf("%s (%s)", source_path(source), process->name);
	return xasprintf("%s (process %" PRId64 ")", source_path(source), process->pid);
}

/* A compiler's own total already covers the time in which its other threads ran. */
static label_id aside_of(const struct lane *lane, const struct process *process,
			 const struct extent *extent)
{
	if (!lane->is_thread && extent->has_thread_spans)
		return label_timer(NULL, "Asynchronous spans");
	if (process->root_count == 1 && !lane->has_root)
		return label_timer(NULL, "Worker threads");
	return LABEL_NONE;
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

static void describe(struct unit *unit, const struct process *process)
{
	const bool is_llvm = process->root_count > 0 || process->summary_count > 0;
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

/* A compiler's own total holds the time of any span that was lost. */
static bool has_partial_total(const struct timeline *timeline, const struct process *process)
{
	return process->root_count == 0 &&
	       (timeline->damaged || timeline->unusable > 0 || timeline->unpaired > 0);
}

/* NULL if the process has no timings. */
static struct unit *add_unit(struct nesting *nesting, const struct timeline *timeline,
			     const struct process *process)
{
	const struct extent extent = measure(timeline, process);

	if (!extent.has_spans && process->summary_count == 0)
		return NULL;

	char *name = name_unit(nesting->source, timeline, process);

	nesting_begin_unit(nesting, name);
	for (const struct lane *lane = lane_at(timeline, process->first_lane); lane != NULL;
	     lane = lane_at(timeline, lane->next)) {
		if (lane->count > 0 && source_failure(nesting->source) == NULL)
			nesting_add_lane(nesting, lane, aside_of(lane, process, &extent));
	}
	nesting_add_summaries(nesting, process, label_timer(NULL, "Compiler's totals"));

	const bool partial = has_partial_total(timeline, process);
	struct unit *unit = nesting_end_unit(nesting, partial);

	free(name);
	describe(unit, process);
	if (extent.has_spans && !partial) {
		unit->whole = figures_measured(HAS_ELAPSED);
		unit->whole.elapsed = extent.end - extent.start;
	}
	return unit;
}

void units_from_timeline(struct source *source, struct timeline *timeline, int64_t epoch_seconds)
{
	struct nesting nesting = { .source = source, .glossary = &timeline->glossary };
	const enum coverage coverage = find_coverage(timeline);
	const int64_t granularity = coverage == COVERAGE_DROPPED ? infer_granularity(timeline) : 0;

	joining_run(&timeline->glossary, coverage == COVERAGE_COMPLETE);
	for (size_t i = 0; i < timeline->process_count && source_failure(source) == NULL; i++) {
		struct unit *unit = add_unit(&nesting, timeline, &timeline->processes[i]);

		if (unit != NULL)
			set_start(unit, epoch_seconds);
		if (unit != NULL && granularity > 0)
			set_number(unit, PT_META_GRANULARITY, granularity);
	}
	nesting_free(&nesting);
}
