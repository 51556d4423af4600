#include "common/steps/critical_path.h"

#include <stdlib.h>

/* Time enough for a build tool to see that a file is made, and to start the step that reads it. */
#define JUST_ENDED_NS 250000000
/* The kernel rounds a start down to 10 ms, and on a busy machine an end is seen a little late. */
#define WATCHED_OVERLAP_NS 25000000

/* A step's end, filed under its parent or under one of its outputs. */
struct ending {
	uintptr_t key;
	int64_t time;
	uint32_t step;
};

struct endings {
	struct ending *items;
	size_t count, capacity;
	int64_t overlap; /* how long a step may seem to outlast the start of one that waited for it
			  */
};

static void add_ending(struct endings *endings, struct ending ending)
{
	RESERVE(endings->items, endings->capacity, endings->count + 1);
	endings->items[endings->count++] = ending;
}

static int compare_endings(const void *left_ending, const void *right_ending)
{
	const struct ending *left = left_ending, *right = right_ending;

	if (left->key != right->key)
		return left->key < right->key ? -1 : 1;
	if (left->time != right->time)
		return left->time < right->time ? -1 : 1;
	return (left->step > right->step) - (left->step < right->step);
}

static void sort_endings(struct endings *endings)
{
	if (endings->count > 0)
		qsort(endings->items, endings->count, sizeof(*endings->items), compare_endings);
}

/* Where the endings under `key` that are later than `time` begin. */
static size_t first_after(const struct endings *endings, uintptr_t key, int64_t time)
{
	const struct ending limit = { key, time, STEP_NONE };
	size_t low = 0, high = endings->count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (compare_endings(&endings->items[middle], &limit) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The last step under `key` that ended by `time`, or STEP_NONE. */
static uint32_t last_ended(const struct endings *endings, uintptr_t key, int64_t time)
{
	const size_t at = endings->count > 0 ? first_after(endings, key, time) : 0;

	return at > 0 && endings->items[at - 1].key == key ? endings->items[at - 1].step
							   : STEP_NONE;
}

/*
 * Of the steps under `key` that `step` can have waited for, the one that ended nearest
 * its start.
 */
static uint32_t ended_at_start(const struct build *build, const struct endings *endings,
			       uintptr_t key, const struct step *step)
{
	const uint32_t before = last_ended(endings, key, step->start);
	const size_t at = first_after(endings, key, step->start);

	if (endings->count == 0 || at == endings->count || endings->items[at].key != key)
		return before;

	const struct step *after = &build->steps[endings->items[at].step];
	const int64_t overlap = after->end - step->start;

	if (overlap > endings->overlap || after->start >= step->start || after->end >= step->end ||
	    (before != STEP_NONE && step->start - build->steps[before].end <= overlap))
		return before;
	return endings->items[at].step;
}

static uint32_t awaited_maker(const struct build *build, const struct endings *by_output,
			      const struct step *step)
{
	uint32_t awaited = STEP_NONE;
	int64_t latest = step->start - JUST_ENDED_NS;

	for (uint32_t i = 0; i < step->inputs.count; i++) {
		const uint32_t maker =
			ended_at_start(build, by_output, (uintptr_t)step->inputs.paths[i], step);

		if (maker != STEP_NONE && build->steps[maker].end > latest) {
			awaited = maker;
			latest = build->steps[maker].end;
		}
	}
	return awaited;
}

static void walk_back(struct build *build, const struct endings *by_parent,
		      const struct endings *by_output)
{
	uint32_t at = last_ended(by_parent, STEP_NONE, BUILD_MAX_NS);

	/* `from_end` is false once the chain has come back to the start of the step. */
	for (bool from_end = true; at != STEP_NONE;) {
		struct step *step = &build->steps[at];
		uint32_t next = from_end ? last_ended(by_parent, at, step->end) : STEP_NONE;

		step->critical = true;
		if (next == STEP_NONE || build->steps[next].critical)
			next = awaited_maker(build, by_output, step);
		if (next == STEP_NONE)
			next = ended_at_start(build, by_parent, step->parent, step);
		from_end = next != STEP_NONE && !build->steps[next].critical;
		at = from_end ? next : step->parent;
	}
}

void critical_path_mark(struct build *build)
{
	const int64_t overlap = build_is_from_log(build) ? 0 : WATCHED_OVERLAP_NS;
	struct endings by_parent = { .overlap = overlap }, by_output = { .overlap = overlap };

	for (uint32_t i = 0; i < build->step_count; i++) {
		struct step *step = &build->steps[i];

		step->critical = false;
		/* Nothing waited for a step that never ended, such as a daemon, or took no time. */
		if ((step->unfinished && !build->unfinished) || step->start == step->end)
			continue;
		add_ending(&by_parent, (struct ending){ step->parent, step->end, i });
		for (uint32_t at = 0; at < step->outputs.count; at++)
			add_ending(&by_output, (struct ending){ (uintptr_t)step->outputs.paths[at],
								step->end, i });
	}
	sort_endings(&by_parent);
	sort_endings(&by_output);
	walk_back(build, &by_parent, &by_output);
	free(by_parent.items);
	free(by_output.items);
}
