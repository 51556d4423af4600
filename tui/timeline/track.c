#include "tui/timeline/track.h"

#include <stdlib.h>

/* Bounds the search for a running step. Steps take the lowest lane that is free. */
#define LANES_SEARCHED 256

static int compare_starts(const void *left_index, const void *right_index, void *context)
{
	const struct stretch *stretches = context;
	const uint32_t left = *(const uint32_t *)left_index, right = *(const uint32_t *)right_index;

	if (stretches[left].start != stretches[right].start)
		return stretches[left].start < stretches[right].start ? -1 : 1;
	return (left > right) - (left < right);
}

void track_set(struct track *track, const struct build *build)
{
	track_free(track);
	track->build = build;
	track->activity = activity_of(build);
	track->chain = xcalloc(build->stretch_count, sizeof(*track->chain));
	for (uint32_t i = 0; i < build->stretch_count; i++)
		if (build->steps[build->stretches[i].step].critical)
			track->chain[track->chain_length++] = i;
	qsort_r(track->chain, track->chain_length, sizeof(*track->chain), compare_starts,
		build->stretches);
	track->idlest = track_next_idle(track, STEP_NONE);
}

void track_free(struct track *track)
{
	activity_free(&track->activity);
	free(track->chain);
	*track = (struct track){ .top_lane = track->top_lane };
}

uint32_t track_stretch_after(const struct track *track, uint32_t lane, int64_t time)
{
	const struct build *build = track->build;
	uint32_t low = build->lane_starts[lane], high = build->lane_starts[lane + 1];

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (build->stretches[middle].end <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low < build->lane_starts[lane + 1] ? low : TRACK_NO_STRETCH;
}

uint32_t track_stretch_near(const struct track *track, uint32_t lane, int64_t time)
{
	const struct build *build = track->build;

	if (lane >= build->lane_count)
		return TRACK_NO_STRETCH;

	const uint32_t after = track_stretch_after(track, lane, time);

	if (after == TRACK_NO_STRETCH)
		return build->lane_starts[lane + 1] - 1;
	return after > build->lane_starts[lane] && time - build->stretches[after - 1].end <
							   build->stretches[after].start - time
		       ? after - 1
		       : after;
}

uint32_t track_stretch_running(const struct track *track, int64_t time)
{
	const struct build *build = track->build;
	uint32_t low = 0, high = track->chain_length;

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (build->stretches[track->chain[middle]].start <= time)
			low = middle + 1;
		else
			high = middle;
	}
	if (low > 0 && build->stretches[track->chain[low - 1]].end > time)
		return track->chain[low - 1];
	for (uint32_t lane = 0; lane < build->lane_count && lane < LANES_SEARCHED; lane++) {
		const uint32_t found = track_stretch_after(track, lane, time);

		if (found != TRACK_NO_STRETCH && build->stretches[found].start <= time)
			return found;
	}
	return TRACK_NO_STRETCH;
}

uint32_t track_stretch_of(const struct track *track, uint32_t step)
{
	uint32_t found = TRACK_NO_STRETCH;
	int64_t longest = -1;

	for (uint32_t i = 0; i < track->build->stretch_count; i++) {
		const struct stretch *stretch = &track->build->stretches[i];

		if (stretch->step == step && stretch->end - stretch->start > longest) {
			longest = stretch->end - stretch->start;
			found = i;
		}
	}
	return found;
}

static bool is_idler(const int64_t *idle, uint32_t left, uint32_t right)
{
	return idle[left] != idle[right] ? idle[left] > idle[right] : left < right;
}

uint32_t track_next_idle(const struct track *track, uint32_t step)
{
	const int64_t *idle = track->activity.idle_by_step;
	uint32_t next = STEP_NONE;

	for (uint32_t i = 0; i < track->build->step_count; i++)
		if (idle[i] > 0 && (step == STEP_NONE || is_idler(idle, step, i)) &&
		    (next == STEP_NONE || is_idler(idle, i, next)))
			next = i;
	return next == STEP_NONE && step != STEP_NONE ? track->idlest : next;
}
