#include "common/import/chrome/workers.h"

#include <stdlib.h>
#include <sys/param.h>

#define MODULE_TIMER "ThinLTO module"

static int outermost_first(const void *left_pointer, const void *right_pointer)
{
	const struct span *left = left_pointer, *right = right_pointer;

	if (left->start != right->start)
		return left->start < right->start ? -1 : 1;
	return (left->end < right->end) - (left->end > right->end);
}

static void sort(struct lane *lane)
{
	if (lane->count > 1)
		qsort(lane->spans, lane->count, sizeof(*lane->spans), outermost_first);
}

static void copy_spans(struct lane *to, const struct lane *from)
{
	for (size_t i = 0; i < from->count; i++)
		lane_add(to, from->spans[i]);
}

static struct span_name name_module(struct llvm_events *events, uint32_t detail)
{
	char *path = xstrdup(string_table_text(&events->detail_texts, detail).text);
	const uint32_t source =
		sources_add_file(&events->sources, slice_of(llvm_detail_module(path)));

	free(path);
	return (struct span_name){ llvm_events_timer(events, slice_of(MODULE_TIMER)),
				   source | LLVM_EVENTS_SOURCE };
}

/* A worker takes one module after another, and only the code generator, last, names each. */
static void add_modules(struct llvm_events *events, struct lane *lane)
{
	struct lane sorted = { 0 };
	struct span module = { .start = INT64_MAX, .end = INT64_MIN };
	uint32_t detail = LLVM_EVENTS_NONE;

	copy_spans(&sorted, lane);
	sort(&sorted);
	for (size_t i = 0; i < sorted.count; i++) {
		const struct span *span = &sorted.spans[i];

		module.start = MIN(module.start, span->start);
		module.end = MAX(module.end, span->end);
		if (events->timers[span->name.timer].detail_kind == DETAIL_MODULE &&
		    span->name.detail < LLVM_EVENTS_SOURCE)
			detail = span->name.detail;
		if (detail == LLVM_EVENTS_NONE ||
		    (i + 1 < sorted.count && span[1].start < module.end))
			continue;
		module.name = name_module(events, detail);
		lane_add(lane, module);
		module.start = INT64_MAX;
		detail = LLVM_EVENTS_NONE;
	}
	free(sorted.spans);
}

/* The time that at least one of the spans covers. */
static int64_t covered_time(struct lane *lane)
{
	int64_t covered = 0, until = INT64_MIN;

	sort(lane);
	for (size_t i = 0; i < lane->count; i++) {
		const struct span *span = &lane->spans[i];

		if (span->end > until)
			covered += span->end - MAX(span->start, until);
		until = MAX(until, span->end);
	}
	return covered;
}

static struct workers find_wait(const struct lane *main_thread, const struct lane *work)
{
	struct workers workers = { 0 };
	struct lane others = { 0 };
	int64_t start = INT64_MAX, end = INT64_MIN;

	for (size_t i = 0; i < work->count; i++) {
		start = MIN(start, work->spans[i].start);
		end = MAX(end, work->spans[i].end);
	}
	/* Backwards, since the later of two equal spans is the outer. */
	for (size_t i = main_thread->count; i-- > 0;) {
		const struct span span = main_thread->spans[i];

		lane_add(span.start <= start && span.end >= end ? &workers.path : &others, span);
	}
	sort(&workers.path);
	if (workers.path.count > 0) {
		const int64_t busy = covered_time(&others);

		copy_spans(&others, work);
		workers.waited = covered_time(&others) - busy;
	}
	free(others.spans);
	return workers;
}

struct workers workers_prepare(struct span_set *set, const struct chrome_process *process)
{
	const struct lane *main_thread = NULL;
	struct workers workers = { 0 };
	struct lane work = { 0 };

	for (uint32_t at = process->first_lane; at != LANE_NONE; at = set->lanes[at].next) {
		struct lane *lane = &set->lanes[at];

		if (lane->has_root)
			main_thread = lane;
		if (!workers_include(process, lane) || lane->aside != LABEL_NONE)
			continue;
		if (lane->unended == 0)
			add_modules(&set->events, lane);
		copy_spans(&work, lane);
	}
	if (main_thread != NULL && work.count > 0)
		workers = find_wait(main_thread, &work);
	free(work.spans);
	return workers;
}
