#include "tui/timeline/timeline.h"

#include <sys/param.h>

#define LEAST_SPAN_NS 1000000
#define WHEEL_LANES 3
/* A stretch is a sliver if this many of it would fit on the screen. */
#define SLIVERS 100

int64_t timeline_span(const struct timeline *timeline)
{
	return timeline->span > 0 ? timeline->span : timeline->length;
}

static const struct track *current(const struct timeline *timeline)
{
	return &timeline->tracks[timeline->current];
}

static const struct stretch *selected(const struct timeline *timeline)
{
	return &current(timeline)->build->stretches[timeline->stretch];
}

const struct step *timeline_step(const struct timeline *timeline)
{
	if (timeline->track_count == 0 || timeline->stretch == TRACK_NO_STRETCH)
		return NULL;
	return &current(timeline)->build->steps[timeline->step];
}

static void set_window(struct timeline *timeline, int64_t from, int64_t span)
{
	timeline->span = span > 0 && span < timeline->length ? span : 0;
	timeline->from = MAX(MIN(from, timeline->length - timeline_span(timeline)), 0);
}

/* Leaves the anchor and the window alone. */
static void choose(struct timeline *timeline, uint32_t stretch)
{
	timeline->stretch = stretch;
	if (stretch != TRACK_NO_STRETCH)
		timeline->step = selected(timeline)->step;
}

static void anchor_in_selection(struct timeline *timeline)
{
	const struct stretch *stretch = selected(timeline);
	const int64_t start = MAX(stretch->start, timeline->from);
	const int64_t end = MIN(stretch->end, timeline->from + timeline_span(timeline));

	timeline->anchor = start < end ? start + (end - start) / 2
				       : stretch->start + (stretch->end - stretch->start) / 2;
}

void timeline_select(struct timeline *timeline, uint32_t stretch)
{
	if (stretch == TRACK_NO_STRETCH)
		return;
	choose(timeline, stretch);
	anchor_in_selection(timeline);
	timeline->moved = true;
	if (timeline->anchor < timeline->from ||
	    timeline->anchor >= timeline->from + timeline_span(timeline))
		set_window(timeline, timeline->anchor - timeline->span / 2, timeline->span);
}

void timeline_choose_track(struct timeline *timeline, uint32_t track)
{
	timeline->current = track;
	choose(timeline, track_stretch_near(current(timeline), 0, timeline->anchor));
}

static uint32_t heaviest_step(const struct build *build, bool critical_only)
{
	uint32_t best = STEP_NONE;

	for (uint32_t i = 0; i < build->step_count; i++)
		if ((build->steps[i].critical || !critical_only) &&
		    (best == STEP_NONE ||
		     build->steps[i].wall_share > build->steps[best].wall_share))
			best = i;
	return best;
}

/* A step that has several stretches keeps the one at the anchor. */
static uint32_t find_again(const struct timeline *timeline)
{
	const struct track *track = current(timeline);
	const struct stretch *stretches = track->build->stretches;
	const uint32_t longest = track_stretch_of(track, timeline->step);

	for (uint32_t i = 0; i < track->build->stretch_count; i++)
		if (stretches[i].step == timeline->step && stretches[i].start <= timeline->anchor &&
		    stretches[i].end > timeline->anchor)
			return i;
	return longest != TRACK_NO_STRETCH ? longest
					   : track_stretch_near(track, 0, timeline->anchor);
}

void timeline_set(struct timeline *timeline, const struct build *const *builds, uint32_t count)
{
	timeline_free(timeline);
	timeline->track_count = count;
	timeline->length = 1;
	timeline->stretch = TRACK_NO_STRETCH;
	if (count == 0)
		return;
	for (uint32_t i = 0; i < count; i++) {
		track_set(&timeline->tracks[i], builds[i]);
		timeline->length = MAX(timeline->length, builds[i]->whole.elapsed);
	}
	set_window(timeline, timeline->from, timeline->span);
	if (!timeline->moved || timeline->current >= count) {
		timeline->current = count - 1;
		timeline->step = heaviest_step(current(timeline)->build, false);
		timeline->anchor = -1;
	}
	choose(timeline, find_again(timeline));
	if (timeline->stretch != TRACK_NO_STRETCH && timeline->anchor < 0)
		anchor_in_selection(timeline);
}

void timeline_free(struct timeline *timeline)
{
	for (uint32_t i = 0; i < timeline->track_count; i++)
		track_free(&timeline->tracks[i]);
	timeline->track_count = 0;
}

struct action_request timeline_click(uint32_t track, uint32_t stretch)
{
	return (struct action_request){ ACTION_SELECT, stretch * TIMELINE_MAX_TRACKS + track };
}

/* The selection stays in its column. */
static void zoom(struct timeline *timeline, bool in)
{
	if (timeline->anchor < selected(timeline)->start ||
	    timeline->anchor >= selected(timeline)->end)
		timeline_select(timeline, timeline->stretch);

	const int64_t span = timeline_span(timeline), before = timeline->anchor - timeline->from;

	if (!in)
		set_window(timeline, timeline->anchor - 2 * before, 2 * span);
	else if (span > LEAST_SPAN_NS)
		set_window(timeline, timeline->anchor - before / 2, span / 2);
}

/* With a margin of a quarter of its length on each side. */
static void zoom_to_selection(struct timeline *timeline)
{
	const struct stretch *stretch = selected(timeline);
	const int64_t length = stretch->end - stretch->start;
	const int64_t span = MAX(length + length / 2, LEAST_SPAN_NS);

	timeline->anchor = stretch->start + length / 2;
	set_window(timeline, timeline->anchor - span / 2, span);
}

static void pan(struct timeline *timeline, int halves)
{
	const int64_t from = timeline->from;

	set_window(timeline, from + halves * (timeline->span / 2), timeline->span);
	timeline->anchor += timeline->from - from;
	choose(timeline,
	       track_stretch_near(current(timeline), selected(timeline)->lane, timeline->anchor));
}

/* The lanes of all tracks form one list. */
static void change_lane(struct timeline *timeline, int64_t lanes)
{
	int64_t lane = selected(timeline)->lane + lanes, total = 0;

	for (uint32_t i = 0; i < timeline->track_count; i++) {
		lane += i < timeline->current ? timeline->tracks[i].build->lane_count : 0;
		total += timeline->tracks[i].build->lane_count;
	}
	lane = MAX(MIN(lane, total - 1), 0);
	for (timeline->current = 0; lane >= current(timeline)->build->lane_count;
	     timeline->current++)
		lane -= current(timeline)->build->lane_count;
	choose(timeline, track_stretch_near(current(timeline), (uint32_t)lane, timeline->anchor));
}

static void move_in_lane(struct timeline *timeline, int64_t stretches)
{
	const uint32_t *starts = &current(timeline)->build->lane_starts[selected(timeline)->lane];

	timeline_select(timeline, (uint32_t)MAX(MIN(timeline->stretch + stretches, starts[1] - 1),
						starts[0]));
}

/* Passes over slivers, such as the shell and the driver around each compile, unless all are. */
static uint32_t next_in_chain(const struct timeline *timeline, uint32_t at)
{
	const struct track *track = current(timeline);

	for (uint32_t ahead = 1; ahead < track->chain_length; ahead++) {
		const uint32_t next = track->chain[(at + ahead) % track->chain_length];
		const struct stretch *stretch = &track->build->stretches[next];

		if (stretch->end - stretch->start > timeline_span(timeline) / SLIVERS)
			return next;
	}
	return track->chain[(at + 1) % track->chain_length];
}

/* From a step that is off the path, it goes to the one that holds most of it. */
static void follow_chain(struct timeline *timeline)
{
	const struct track *track = current(timeline);
	uint32_t at = 0;

	while (at < track->chain_length && track->chain[at] != timeline->stretch)
		at++;
	timeline_select(timeline,
			at < track->chain_length
				? next_in_chain(timeline, at)
				: track_stretch_of(track, heaviest_step(track->build, true)));
}

static void take_click(struct timeline *timeline, uint32_t argument)
{
	const uint32_t track = argument % TIMELINE_MAX_TRACKS;
	const uint32_t stretch = argument / TIMELINE_MAX_TRACKS;

	if (track < timeline->track_count &&
	    stretch < timeline->tracks[track].build->stretch_count) {
		timeline->current = track;
		timeline_select(timeline, stretch);
	}
}

static bool move(struct timeline *timeline, enum action action)
{
	const int64_t page = MAX(timeline->page, 1);

	if (action == ACTION_UP || action == ACTION_DOWN)
		change_lane(timeline, action == ACTION_UP ? -1 : 1);
	else if (action == ACTION_SCROLL_UP || action == ACTION_SCROLL_DOWN)
		change_lane(timeline, action == ACTION_SCROLL_UP ? -WHEEL_LANES : WHEEL_LANES);
	else if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
		change_lane(timeline, action == ACTION_PAGE_UP ? -page : page);
	else if (action == ACTION_LEFT || action == ACTION_RIGHT)
		move_in_lane(timeline, action == ACTION_LEFT ? -1 : 1);
	else if (action == ACTION_FIRST || action == ACTION_LAST)
		move_in_lane(timeline, action == ACTION_FIRST ? -INT32_MAX : INT32_MAX);
	else if (action == ACTION_SORT_LEFT || action == ACTION_SORT_RIGHT)
		pan(timeline, action == ACTION_SORT_LEFT ? -1 : 1);
	else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT)
		zoom(timeline, action == ACTION_ZOOM_IN);
	else if (action == ACTION_EXPAND_ALL)
		zoom_to_selection(timeline);
	else if (action == ACTION_COLLAPSE_ALL ||
		 ((action == ACTION_BACK || action == ACTION_ESCAPE) && timeline->span > 0))
		set_window(timeline, 0, 0);
	else if (action == ACTION_HEAVIEST_PATH)
		follow_chain(timeline);
	else
		return false;
	return true;
}

bool timeline_act(struct timeline *timeline, struct action_request request)
{
	if (request.action == ACTION_SELECT) {
		take_click(timeline, request.argument);
		return true;
	}
	if (timeline_step(timeline) == NULL || !move(timeline, request.action))
		return false;
	timeline->moved = true;
	return true;
}
