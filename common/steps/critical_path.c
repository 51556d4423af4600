#include "common/steps/critical_path.h"

#include <stdlib.h>

/* Time enough for a build tool to see that a file is made, and to start the step that reads it. */
#define JUST_ENDED_NS 250000000

/* A step's end, filed under its parent or under one of its outputs. */
struct ending {
	uintptr_t key;
	int64_t time;
	uint32_t step;
};

struct endings {
	struct ending *items;
	size_t count, capacity;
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

/* The last step under `key` that ended by `time`, or STEP_NONE. */
static uint32_t last_ended(const struct endings *endings, uintptr_t key, int64_t time)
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
	return low > 0 && endings->items[low - 1].key == key ? endings->items[low - 1].step
							     : STEP_NONE;
}

static uint32_t awaited_maker(const struct build *build, const struct endings *by_output,
			      const struct step *step)
{
	uint32_t awaited = STEP_NONE;
	int64_t latest = step->start - JUST_ENDED_NS;

	for (uint32_t i = 0; i < step->inputs.count; i++) {
		const uint32_t maker =
			last_ended(by_output, (uintptr_t)step->inputs.paths[i], step->start);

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
			next = last_ended(by_parent, step->parent, step->start);
		from_end = next != STEP_NONE && !build->steps[next].critical;
		at = from_end ? next : step->parent;
	}
}

void critical_path_mark(struct build *build)
{
	struct endings by_parent = { 0 }, by_output = { 0 };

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
