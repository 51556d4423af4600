#include "common/steps/schedule.h"

#include <stdlib.h>

#define NOT_RUNNING UINT32_MAX

/* A step begins or ends. */
struct life_event {
	int64_t time;
	uint32_t step;
	bool begins;
};

struct step_state {
	uint32_t children; /* that are alive */
	uint32_t place;	   /* in `running`, or NOT_RUNNING */
	bool alive;
	int64_t level; /* the sweep's, when its stretch began */
};

struct sweep {
	struct build *build;
	struct step_state *states;
	uint32_t *running; /* the open stretches */
	uint32_t running_count;
	size_t stretch_capacity;
	int64_t now, idle;
	int64_t level; /* the wall share of a step that had run from the start */

	bool *lane_taken;
	uint32_t lowest_free;
	uint32_t *just_freed; /* lanes, at this instant: a job's next process stays in its lane */
	uint32_t just_freed_count;
};

static int compare_events(const void *left_event, const void *right_event)
{
	const struct life_event *left = left_event, *right = right_event;

	if (left->time != right->time)
		return left->time < right->time ? -1 : 1;
	return (left->step > right->step) - (left->step < right->step);
}

static struct life_event *list_events(const struct build *build, size_t *count)
{
	struct life_event *events = xcalloc(build->step_count, 2 * sizeof(*events));

	for (uint32_t i = 0; i < build->step_count; i++) {
		if (build->steps[i].start == build->steps[i].end)
			continue;
		events[(*count)++] = (struct life_event){ build->steps[i].start, i, true };
		events[(*count)++] = (struct life_event){ build->steps[i].end, i, false };
	}
	qsort(events, *count, sizeof(*events), compare_events);
	return events;
}

static void advance(struct sweep *sweep, int64_t time)
{
	const int64_t passed = time - sweep->now;
	struct build *build = sweep->build;

	sweep->now = time;
	sweep->just_freed_count = 0;
	if (sweep->running_count == 0) {
		sweep->idle += passed;
		return;
	}
	sweep->level += passed / sweep->running_count;
	/* One step takes what does not divide, so that the shares add up to the nanosecond. */
	build->steps[build->stretches[sweep->running[0]].step].wall_share +=
		passed % sweep->running_count;
}

static bool should_run(const struct sweep *sweep, uint32_t index)
{
	const struct step *step = &sweep->build->steps[index];
	const struct step_state *state = &sweep->states[index];

	return state->alive &&
	       (state->children == 0 || step->own.cpu > (step->end - step->start) / 2);
}

static void stop_if_due(struct sweep *sweep, uint32_t index)
{
	if (index == STEP_NONE || sweep->states[index].place == NOT_RUNNING ||
	    should_run(sweep, index))
		return;

	struct step_state *state = &sweep->states[index];
	struct step *step = &sweep->build->steps[index];
	struct stretch *stretch = &sweep->build->stretches[sweep->running[state->place]];
	const uint32_t last = sweep->running[--sweep->running_count];

	stretch->end = sweep->now;
	step->own.elapsed += stretch->end - stretch->start;
	step->wall_share += sweep->level - state->level;
	sweep->running[state->place] = last;
	sweep->states[sweep->build->stretches[last].step].place = state->place;
	state->place = NOT_RUNNING;
	sweep->lane_taken[stretch->lane] = false;
	sweep->just_freed[sweep->just_freed_count++] = stretch->lane;
	if (stretch->lane < sweep->lowest_free)
		sweep->lowest_free = stretch->lane;
}

static uint32_t take_lane(struct sweep *sweep)
{
	while (sweep->lane_taken[sweep->lowest_free])
		sweep->lowest_free++;

	const uint32_t lane = sweep->just_freed_count > 0
				      ? sweep->just_freed[--sweep->just_freed_count]
				      : sweep->lowest_free;

	sweep->lane_taken[lane] = true;
	if (lane >= sweep->build->lane_count)
		sweep->build->lane_count = lane + 1;
	return lane;
}

static void start_if_due(struct sweep *sweep, uint32_t index)
{
	if (index == STEP_NONE || sweep->states[index].place != NOT_RUNNING ||
	    !should_run(sweep, index))
		return;

	struct build *build = sweep->build;

	RESERVE(build->stretches, sweep->stretch_capacity, build->stretch_count + 1);
	build->stretches[build->stretch_count] =
		(struct stretch){ .start = sweep->now, .step = index, .lane = take_lane(sweep) };
	sweep->states[index].level = sweep->level;
	sweep->states[index].place = sweep->running_count;
	sweep->running[sweep->running_count++] = build->stretch_count++;
}

/* All events of one instant: lanes are freed before any is taken. */
static void take_events(struct sweep *sweep, const struct life_event *events, size_t count)
{
	const struct step *steps = sweep->build->steps;

	advance(sweep, events[0].time);
	for (size_t i = 0; i < count; i++) {
		const uint32_t parent = steps[events[i].step].parent;

		sweep->states[events[i].step].alive = events[i].begins;
		if (parent != STEP_NONE && events[i].begins)
			sweep->states[parent].children++;
		else if (parent != STEP_NONE)
			sweep->states[parent].children--;
	}
	for (size_t i = 0; i < count; i++) {
		stop_if_due(sweep, events[i].step);
		stop_if_due(sweep, steps[events[i].step].parent);
	}
	for (size_t i = 0; i < count; i++) {
		start_if_due(sweep, events[i].step);
		start_if_due(sweep, steps[events[i].step].parent);
	}
}

/* The stretches are in order of time already, and a counting sort keeps that within a lane. */
static void order_by_lane(struct build *build)
{
	struct stretch *ordered = xcalloc(build->stretch_count, sizeof(*ordered));
	uint32_t *starts = xcalloc((size_t)build->lane_count + 2, sizeof(*starts));

	for (uint32_t i = 0; i < build->stretch_count; i++)
		starts[build->stretches[i].lane + 2]++;
	for (uint32_t lane = 0; lane < build->lane_count; lane++)
		starts[lane + 2] += starts[lane + 1];
	for (uint32_t i = 0; i < build->stretch_count; i++)
		ordered[starts[build->stretches[i].lane + 1]++] = build->stretches[i];
	free(build->stretches);
	free(build->lane_starts);
	build->stretches = ordered;
	build->lane_starts = starts;
}

int64_t schedule_steps(struct build *build)
{
	const size_t room = (size_t)build->step_count + 1;
	struct sweep sweep = { .build = build,
			       .states = xcalloc(room, sizeof(*sweep.states)),
			       .running = xcalloc(room, sizeof(*sweep.running)),
			       .lane_taken = xcalloc(room, sizeof(*sweep.lane_taken)),
			       .just_freed = xcalloc(room, sizeof(*sweep.just_freed)) };
	size_t count = 0;
	struct life_event *events = list_events(build, &count);

	build->stretch_count = build->lane_count = 0;
	for (uint32_t i = 0; i < build->step_count; i++) {
		struct step *step = &build->steps[i];

		sweep.states[i].place = NOT_RUNNING;
		step->wall_share = step->own.elapsed = 0;
		step->own.known |= HAS_ELAPSED;
		step->own.missing &= (uint8_t)~HAS_ELAPSED;
	}
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && events[end].time == events[first].time)
			end++;
		take_events(&sweep, events + first, end - first);
	}
	advance(&sweep, build->whole.elapsed);
	order_by_lane(build);
	free(events);
	free(sweep.states);
	free(sweep.running);
	free(sweep.lane_taken);
	free(sweep.just_freed);
	return sweep.idle;
}
