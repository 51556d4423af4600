#include "tui/views/steps/build_view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "tui/browser/list_search.h"
#include "tui/browser/panes.h"
#include "tui/browser/save_view.h"
#include "tui/browser/text_view.h"
#include "tui/output/printout.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"
#include "tui/timeline/timeline_draw.h"
#include "tui/views/steps/step_details.h"
#include "tui/views/steps/step_unit.h"

/* The timeline borrows from the traces. That is safe, as `prepare` is never cancelled. */
struct build_pane {
	struct timeline timeline;
	enum side sides[TIMELINE_MAX_TRACKS]; /* by track */
	char *captions[TIMELINE_MAX_TRACKS];
	size_t shown, build_count; /* which of each side's builds; and the most that a side has */
	uint32_t idle_step;	   /* where the key for idle cores last led */
};

static bool applies(const struct view *view, const struct dataset *dataset)
{
	(void)view;
	return dataset_has(dataset, LABEL_STEP);
}

/* NULL where the title line says it all. */
static char *caption_of(const struct dataset *dataset, enum side side, size_t index)
{
	const struct trace *trace = dataset->traces[side];
	const struct build *build = builds_at(trace, index);
	const struct builds_summary summary = builds_summary_of(build);
	struct string_builder caption = { 0 };

	if (dataset->comparison == NULL && builds_count(trace) == 1)
		return NULL;
	if (dataset->comparison != NULL)
		string_builder_add(&caption, "%c", 'A' + side);
	if (builds_count(trace) > 1) {
		string_builder_separate(&caption, ", ");
		string_builder_add(&caption, "build %zu of %zu", index + 1, builds_count(trace));
	}

	char *figures = describe_build(&summary);

	string_builder_add(&caption, ": %s  %s", figures, build->command);
	free(figures);
	return string_builder_finish(&caption);
}

static void free_captions(struct build_pane *state)
{
	for (size_t i = 0; i < TIMELINE_MAX_TRACKS; i++) {
		free(state->captions[i]);
		state->captions[i] = NULL;
	}
}

static void select_step(struct timeline *timeline, uint32_t step)
{
	timeline_select(timeline, track_stretch_of(&timeline->tracks[timeline->current], step));
}

/* The whole build is shown in any scope, but a unit in the scope chooses the first selection. */
static void select_unit_in_scope(struct timeline *timeline, const struct scope *scope)
{
	const struct build *build = timeline->tracks[timeline->current].build;

	for (uint32_t i = 0; i < build->step_count && !timeline->moved; i++)
		for (size_t at = 0; at < scope->term_count; at++)
			if (scope_term_is_met_by(&scope->terms[at], build->steps[i].unit))
				select_step(timeline, i);
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	const struct build *builds[TIMELINE_MAX_TRACKS];
	uint32_t count = 0;

	if (pane->state == NULL)
		pane->state = xcalloc(1, sizeof(struct build_pane));

	struct build_pane *state = pane->state;

	free_captions(state);
	state->build_count = 0;
	state->idle_step = STEP_NONE;
	for (enum side side = SIDE_A; side < dataset.side_count; side++) {
		const struct trace *trace = dataset.traces[side];

		if (builds_count(trace) == 0 || (side == SIDE_B && trace == dataset.traces[SIDE_A]))
			continue;

		const size_t index = MIN(state->shown, builds_count(trace) - 1);

		state->build_count = MAX(state->build_count, builds_count(trace));
		state->sides[count] = side;
		state->captions[count] = caption_of(&dataset, side, index);
		builds[count++] = builds_at(trace, index);
	}
	timeline_set(&state->timeline, builds, count);
	if (count > 0)
		select_unit_in_scope(&state->timeline, &pane->drill->scope);
	return true;
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	struct build_pane *state = pane->state;
	struct pen pen = pen_at(browser->host->canvas, area, 0);

	if (state->timeline.track_count > 0)
		timeline_draw(&state->timeline, state->captions, browser->host->canvas, area);
	else
		pen_write(&pen, STYLE_FAINT, " No step was recorded");
}

static bool prepare_details(struct browser *browser, struct pane *pane)
{
	const struct timeline *timeline = &((struct build_pane *)pane->below->state)->timeline;
	const struct track *track = &timeline->tracks[timeline->current];
	const struct step *step = timeline_step(timeline);
	struct text_box box = { 0 };

	(void)browser;
	if (step != NULL) {
		step_details_add_figures(&box, track->build, step);
		text_box_add(&box, STYLE_PLAIN, "left idle", "%s of core time",
			     number_duration(track->activity.idle_by_step[timeline->step]).text);
		step_details_add_command(&box, step);
	} else {
		text_box_add(&box, STYLE_FAINT, NULL, "The step is no longer there");
	}
	text_view_set(pane, &box);
	return true;
}

static bool act_in_details(struct browser *browser, struct pane *pane,
			   struct action_request request)
{
	return request.action == ACTION_DETAILS ? panes_pop(browser)
						: text_view_act(browser, pane, request);
}

static const struct view_ops details_ops = { prepare_details,  text_view_draw, act_in_details,
					     text_view_status, text_view_save, text_view_release };

static const struct view details_view = {
	.title = "Details",
	.ops = &details_ops,
	.hints = TEXT_VIEW_HINTS "  I trace details",
	.is_overlay = true,
};

static bool select_match(struct pane *pane, size_t item, struct pattern *pattern)
{
	struct timeline *timeline = &((struct build_pane *)pane->state)->timeline;
	const struct step *step = &timeline->tracks[timeline->current].build->steps[item];

	if (step->own.elapsed <= 0 || !pattern_matches(pattern, step->name))
		return false;
	select_step(timeline, (uint32_t)item);
	return true;
}

/* In the order in which the steps began. */
static struct searched_list searched_steps(const struct timeline *timeline)
{
	return (struct searched_list){ timeline->tracks[timeline->current].build->step_count,
				       timeline->step, select_match };
}

static void go_to_idle_cores(struct browser *browser, struct build_pane *state)
{
	struct timeline *timeline = &state->timeline;
	const struct track *track = &timeline->tracks[timeline->current];

	state->idle_step = track_next_idle(
		track, state->idle_step == timeline->step ? timeline->step : STEP_NONE);
	if (state->idle_step == STEP_NONE) {
		browser_say(browser, "No core stood idle while a step ran");
		return;
	}
	select_step(timeline, state->idle_step);
	browser_say(browser, "%s of core time went unused during this step; v goes on",
		    number_duration(track->activity.idle_by_step[state->idle_step]).text);
}

static void change_build(struct browser *browser, struct pane *pane, bool next)
{
	struct build_pane *state = pane->state;

	if (state->build_count < 2) {
		browser_say(browser, "There is no other build");
		return;
	}
	state->shown = (state->shown + (next ? 1 : state->build_count - 1)) % state->build_count;
	state->timeline.moved = false;
	prepare(browser, pane);
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct build_pane *state = pane->state;
	const struct step *step = timeline_step(&state->timeline);
	const enum action action = request.action;

	if (action == ACTION_NEXT_BUILD || action == ACTION_PREVIOUS_BUILD)
		change_build(browser, pane, action == ACTION_NEXT_BUILD);
	else if (step == NULL)
		return false;
	else if (list_search_act(browser, request, searched_steps(&state->timeline)))
		return true;
	else if (action == ACTION_IDLE_CORES)
		go_to_idle_cores(browser, state);
	else if (action != ACTION_ENTER && action != ACTION_DETAILS)
		return timeline_act(&state->timeline, request);
	else if (action == ACTION_DETAILS ||
		 !step_unit_open(browser, state->sides[state->timeline.current], step))
		panes_push(browser, &details_view, pane->drill);
	/* What the user has looked at stays selected while the build grows. */
	state->timeline.moved |= action == ACTION_ENTER || action == ACTION_DETAILS;
	return true;
}

static char *status(const struct pane *pane)
{
	const struct timeline *timeline = &((const struct build_pane *)pane->state)->timeline;
	struct string_builder text = { 0 };

	if (timeline_step(timeline) == NULL)
		return xstrdup("");

	const struct build *build = timeline->tracks[timeline->current].build;

	string_builder_add(&text, "job %" PRIu32 " of %" PRIu32,
			   build->stretches[timeline->stretch].lane + 1, build->lane_count);
	if (timeline->span > 0)
		string_builder_add(&text, ", zoomed");
	return string_builder_finish(&text);
}

static int save_events(struct trace *trace, const char *path)
{
	const struct query query = { .by = LABEL_STEP };
	struct table *table = table_of(query_run(trace, &query, NULL));
	const int result = printout_save(
		&(struct printout){ .table = table, .query = &query, .traces = { trace } },
		PRINTOUT_CHROME, path);

	table_free(table);
	return result;
}

static int save(struct browser *browser, struct pane *pane, const char *path)
{
	struct build_pane *state = pane->state;
	struct timeline copy = state->timeline; /* which drawing may scroll */
	struct canvas canvas = { 0 };

	if (ends_with(path, ".json"))
		return save_events(
			browser_dataset(browser, pane->drill).traces[state->sides[copy.current]],
			path);
	canvas_resize(&canvas, SAVE_VIEW_WIDTH, timeline_draw_height(&copy));
	if (copy.track_count > 0)
		timeline_draw(&copy, state->captions, &canvas,
			      (struct area){ 0, 0, canvas.width, canvas.height });
	return save_view_canvas(&canvas, path);
}

static void release(struct pane *pane)
{
	struct build_pane *state = pane->state;

	if (state == NULL)
		return;
	timeline_free(&state->timeline);
	free_captions(state);
	free(state);
}

static const struct view_ops ops = { prepare, draw, act, status, save, release };

const struct view build_view = {
	.title = "Build",
	.ops = &ops,
	.hints = "+/- zoom  Enter open  v idle  K memory  w critical path  i details  </> scroll  "
		 "L steps  / find  [/] builds",
	.applies = applies,
};

void build_view_show_step(struct browser *browser, enum side side, label_id name)
{
	const struct trace *trace =
		browser_dataset(browser, browser_pane(browser)->drill).traces[side];
	size_t index = 0;

	while (index < builds_count(trace) &&
	       build_find_step(builds_at(trace, index), name) == NULL)
		index++;
	if (index == builds_count(trace) ||
	    !panes_push(browser, &build_view, browser_pane(browser)->drill))
		return;

	struct pane *pane = browser_pane(browser);
	struct build_pane *state = pane->state;
	const struct build *build = builds_at(trace, index);
	const struct step *step = build_find_step(build, name);

	state->shown = index;
	prepare(browser, pane);
	timeline_choose_track(&state->timeline,
			      state->sides[0] != side && state->timeline.track_count > 1);
	select_step(&state->timeline, (uint32_t)(step - build->steps));
	if (timeline_step(&state->timeline) != step)
		browser_say(browser, "That step only waited for others, so it has no box");
}
