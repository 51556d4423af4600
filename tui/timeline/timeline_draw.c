#include "tui/timeline/timeline_draw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "tui/terminal/glyph.h"
#include "tui/text/describe.h"
#include "tui/text/number.h"
#include "tui/timeline/lanes.h"
#include "tui/widgets/scroll.h"

#define WIDTH_FOR_WORDS 50 /* in the margin */
#define LEAST_NAME_WIDTH 16
#define LEAST_LANES 3 /* before any line goes to the graph's height or to an explanation */
#define TALLEST_GRAPH 4

/* How many lines each part of a track gets. */
struct track_layout {
	int caption, lanes, graph, idle;
};

struct timeline_page {
	struct timeline *timeline;
	struct canvas *canvas;
	struct area area;
	int margin; /* columns left of the axis */
	int used;   /* lines */
};

static struct pen next_line(struct timeline_page *page)
{
	return pen_at(page->canvas, page->area, page->used++);
}

/* Frees the label, and returns a pen for the rest of the line. */
static struct pen labelled_line(struct timeline_page *page, enum style style, char *label)
{
	struct pen pen = next_line(page), margin = pen;

	margin.limit = MIN(pen.limit, pen.x + page->margin - 1);
	pen_space(&margin, STYLE_PLAIN, page->area.width >= WIDTH_FOR_WORDS);
	pen_take(&margin, style, label);
	pen.x += page->margin;
	pen.limit--;
	return pen;
}

static int take_lines(int *left, int wanted)
{
	const int taken = MAX(MIN(*left, wanted), 0);

	*left -= taken;
	return taken;
}

static struct track_layout lay_out(const struct track *track, bool has_caption, int height)
{
	const int lanes = (int)MIN(track->build->lane_count, INT16_MAX);
	struct track_layout layout = { .lanes = take_lines(&height, MIN(lanes, 1)) };

	layout.caption = take_lines(&height, has_caption);
	layout.graph = take_lines(&height, 1);
	layout.lanes += take_lines(&height, MIN(lanes, LEAST_LANES) - layout.lanes);
	layout.idle = take_lines(&height, 1);
	layout.graph += take_lines(&height, height > LEAST_LANES);
	layout.lanes += take_lines(&height, lanes - layout.lanes);
	layout.graph += take_lines(&height, (int)MIN(track->activity.capacity, TALLEST_GRAPH) -
						    layout.graph);
	return layout;
}

static void draw_jobs(struct timeline_page *page, uint32_t index, int lines)
{
	struct timeline *timeline = page->timeline;
	struct track *track = &timeline->tracks[index];
	const bool has_selection = index == timeline->current && timeline_step(timeline) != NULL;
	struct scroll scroll = { .count = track->build->lane_count,
				 .top = track->top_lane,
				 .cursor = has_selection
						   ? track->build->stretches[timeline->stretch].lane
						   : track->top_lane };

	scroll_fit(&scroll, (size_t)lines);
	track->top_lane = (uint32_t)scroll.top;
	if (has_selection)
		timeline->page = (uint32_t)lines;
	for (uint32_t lane = track->top_lane; lane < track->top_lane + (uint32_t)lines; lane++) {
		const bool chosen = has_selection && lane == scroll.cursor;
		char *label = xasprintf(
			"%s%" PRIu32, page->area.width >= WIDTH_FOR_WORDS ? "job " : "", lane + 1);

		lanes_draw_job(timeline, index, lane,
			       labelled_line(page, chosen ? STYLE_STRONG : STYLE_FAINT, label));
	}
}

/* The top line names the number of cores that fills the graph. */
static char *graph_label(const struct timeline_page *page, const struct track *track, int line,
			 int lines)
{
	const char *noun = track->activity.counts_jobs ? "jobs" : "busy";

	if (line == 0 && lines > 1)
		return xasprintf("%*" PRIu32, page->margin - 2, track->activity.capacity);
	return xstrdup(line == lines - 1 ? noun : "");
}

static void draw_track(struct timeline_page *page, uint32_t index, const char *caption, int height)
{
	const struct track *track = &page->timeline->tracks[index];
	const struct track_layout layout = lay_out(track, caption != NULL, height);

	if (layout.caption > 0) {
		struct pen pen = next_line(page);

		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write_raw(&pen, STYLE_STRONG, caption, pen_room(&pen), CUT_END);
	}
	draw_jobs(page, index, layout.lanes);
	for (int line = 0; line < layout.graph; line++)
		lanes_draw_busy(page->timeline, index, 1 - (line + 1.0) / layout.graph,
				1 - (double)line / layout.graph,
				labelled_line(page, STYLE_FAINT,
					      graph_label(page, track, line, layout.graph)));
	if (layout.idle > 0)
		lanes_draw_idle(page->timeline, index,
				labelled_line(page, STYLE_FAINT, xstrdup("idle")));
}

/* In falling order of need. */
static struct strings facts_of(const struct step *step)
{
	struct strings facts = { 0 };

	strings_add(&facts, "%s%s", number_duration(step->end - step->start).text,
		    step->unfinished ? " so far" : "");
	if (step->status > 0)
		strings_add(&facts, "exit status %d", (int)step->status);
	if (step->peak >= 0)
		strings_add(&facts, "%s", number_bytes(step->peak).text);
	if (step->critical)
		strings_add(&facts, "on the critical path");
	if (step->own.known & HAS_CPU)
		strings_add(&facts, "%s CPU", number_duration(step->own.cpu).text);
	strings_add(&facts, "from %s", number_duration(step->start).text);
	return facts;
}

static void draw_selection(const struct step *step, struct pen pen)
{
	struct strings facts = facts_of(step);
	struct string_builder line = { 0 };
	char *name = printable(label_name(step->name));

	pen_write(&pen, STYLE_PLAIN, " > ");

	const int room = pen_room(&pen);
	const int for_name = MIN(pen_text_width(name), MAX(LEAST_NAME_WIDTH, room * 2 / 5));

	for (size_t i = 0;
	     i < facts.count && (int)(line.length + 2 + strlen(facts.items[i])) <= room - for_name;
	     i++)
		string_builder_add(&line, "  %s", facts.items[i]);
	pen_take(&pen, STYLE_STRONG, printable_fit(name, (size_t)room - line.length, CUT_MIDDLE));
	pen_take(&pen, STYLE_PLAIN, string_builder_finish(&line));
	strings_free(&facts);
	free(name);
}

static void draw_chain_legend(const struct track *track, struct pen pen)
{
	pen_space(&pen, STYLE_PLAIN, 1);
	pen_write(&pen, STYLE_FLAME_2, glyph(GLYPH_CRITICAL));
	pen_write_fitted(&pen, STYLE_PLAIN,
			 track->build->unfinished
				 ? " inferred critical path, so far"
				 : " inferred critical path: the steps that decided the wall time");
}

static void draw_idle_summary(const struct track *track, struct pen pen)
{
	const struct activity *activity = &track->activity;
	const double all = (double)activity->capacity * (double)track->build->whole.elapsed;
	char *text =
		xasprintf(" %s of %" PRIu32 " %s%s unused",
			  number_percent(all > 0 ? 100 * (double)activity->idle / all : 0).text,
			  activity->capacity, track->build->cores > 0 ? "core" : "job slot",
			  describe_plural(activity->capacity));

	pen_write_fitted(&pen, STYLE_PLAIN, text);
	free(text);
	if (track->idlest == STEP_NONE || pen_room(&pen) < 2 * LEAST_NAME_WIDTH)
		return;
	pen_write(&pen, STYLE_PLAIN, ", most of all during ");
	pen_write_raw(&pen, STYLE_PLAIN, label_name(track->build->steps[track->idlest].name),
		      pen_room(&pen), CUT_MIDDLE);
}

static int margin_of(const struct timeline *timeline, int width)
{
	uint32_t largest = 0;
	int digits = 1;

	for (uint32_t i = 0; i < timeline->track_count; i++)
		largest = MAX(largest, timeline->tracks[i].build->lane_count);
	for (; largest >= 10; largest /= 10)
		digits++;
	return width >= WIDTH_FOR_WORDS ? digits + (int)sizeof(" job ") : MAX(digits, 4) + 1;
}

void timeline_draw(struct timeline *timeline, char *const *captions, struct canvas *canvas,
		   struct area area)
{
	struct timeline_page page = { timeline, canvas, area, margin_of(timeline, area.width), 0 };
	const struct track *track = &timeline->tracks[timeline->current];
	const struct step *step = timeline_step(timeline);
	/* A screen too low for all tracks shows the one with the selection. */
	const bool all = area.height >= 2 + 3 * (int)timeline->track_count;
	const int tracks = all ? (int)timeline->track_count : 1;
	int left = area.height, for_tracks = take_lines(&left, tracks);
	const int selection = take_lines(&left, step != NULL), axis = take_lines(&left, 1);

	for_tracks += take_lines(&left, tracks * 2);

	const int legend = take_lines(&left, track->chain_length > 0);

	for_tracks += take_lines(&left, tracks * LEAST_LANES);

	const int summary = take_lines(&left, 1);

	if (axis > 0)
		lanes_draw_axis(timeline, labelled_line(&page, STYLE_PLAIN, xstrdup("")));
	for (uint32_t i = 0; i < timeline->track_count; i++)
		if (all || i == timeline->current)
			draw_track(&page, i, captions[i], (for_tracks + left) / tracks);
	page.used += page.used + selection + legend + summary < area.height;
	if (selection > 0)
		draw_selection(step, next_line(&page));
	if (legend > 0)
		draw_chain_legend(track, next_line(&page));
	if (summary > 0)
		draw_idle_summary(track, next_line(&page));
}

int timeline_draw_height(const struct timeline *timeline)
{
	const int around_tracks = 5, around_lanes = TALLEST_GRAPH + 2;
	uint32_t lanes = 0;

	for (uint32_t i = 0; i < timeline->track_count; i++)
		lanes = MAX(lanes, MIN(timeline->tracks[i].build->lane_count, INT16_MAX));
	return around_tracks + (int)timeline->track_count * ((int)lanes + around_lanes);
}
