#include "tui/timeline/lanes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "tui/terminal/glyph.h"

#define NS_PER_SECOND 1000000000
#define LEAST_TICK_COLUMNS 12
/* A narrower box has no room for a name between its brackets. */
#define LEAST_NAMED_BOX 5
/* Cores count as idle while less than this part of them is busy. */
#define IDLE_BELOW 0.6

/* Where the columns of one line lie in time. */
struct ruler {
	const struct timeline *timeline;
	const struct track *track;
	uint32_t track_index;
	int width;
};

static struct ruler ruler_of(const struct timeline *timeline, uint32_t track, const struct pen *pen)
{
	return (struct ruler){ timeline, &timeline->tracks[track], track, pen_room(pen) };
}

static int64_t time_at(const struct ruler *ruler, double column)
{
	return ruler->timeline->from +
	       (int64_t)((double)timeline_span(ruler->timeline) * column / ruler->width);
}

static double column_at(const struct ruler *ruler, int64_t time)
{
	return (double)(time - ruler->timeline->from) * ruler->width /
	       (double)timeline_span(ruler->timeline);
}

/* 1, 2 or 5 times a power of ten. */
static int64_t tick_length(const struct ruler *ruler)
{
	const int64_t least =
		time_at(ruler, MIN(LEAST_TICK_COLUMNS, ruler->width)) - time_at(ruler, 0);
	int64_t power = 1;

	while (power <= least / 10)
		power *= 10;
	return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void lanes_draw_axis(const struct timeline *timeline, struct pen pen)
{
	const struct ruler ruler = ruler_of(timeline, 0, &pen);

	if (ruler.width == 0)
		return;

	const int64_t tick = tick_length(&ruler);
	const int left = pen.x;
	int decimals = 0;

	for (int64_t unit = NS_PER_SECOND; unit > tick; unit /= 10)
		decimals++;
	for (int64_t time = (timeline->from + tick - 1) / tick * tick;
	     time <= timeline->from + timeline_span(timeline); time += tick) {
		char text[48];
		const int length = snprintf(text, sizeof(text), "%.*f s", time > 0 ? decimals : 0,
					    (double)time / NS_PER_SECOND);
		const int x = left + (int)(column_at(&ruler, time) + 0.5);

		if (x < pen.x || x + 1 + length > pen.limit)
			continue;
		pen.x = x;
		pen_write(&pen, STYLE_FAINT, glyph(GLYPH_EDGE));
		pen_write(&pen, STYLE_PLAIN, text);
	}
}

/* The whole name if it fits; else the file's name without its directory, as far as that fits. */
static void write_name(struct pen *pen, enum style style, const struct step *step)
{
	char *whole = printable(label_name(step->name));
	const char *slash = strrchr(step->target, '/');
	const char *last = slash != NULL && slash[1] != '\0' ? slash + 1 : step->target;

	if (pen_text_width(whole) <= pen_room(pen))
		pen_write(pen, style, whole);
	else
		pen_take(pen, style, printable(*last != '\0' ? last : step->program));
	free(whole);
}

static bool is_selected(const struct ruler *ruler, uint32_t stretch)
{
	return ruler->timeline->current == ruler->track_index &&
	       ruler->timeline->stretch == stretch;
}

static enum style style_of(const struct step *step)
{
	if (step->status > 0 && !step->trial)
		return STYLE_FLAME_MUCH_WORSE;
	if (step->critical)
		return STYLE_FLAME_2;
	return step->kind == STEP_COMPILE ? STYLE_FLAME_BETTER : STYLE_FLAME_SAME;
}

static const struct step *step_of(const struct ruler *ruler, uint32_t stretch)
{
	const struct build *build = ruler->track->build;

	return &build->steps[build->stretches[stretch].step];
}

/* Takes `width` columns from the pen, and returns a pen for them. */
static struct pen take_box(const struct ruler *ruler, struct pen *pen, int width, uint32_t stretch)
{
	const struct pen box = { pen->canvas, pen->x, pen->y, pen->x + width };

	if (stretch != TRACK_NO_STRETCH)
		canvas_add_zone(pen->canvas, (struct area){ pen->x, pen->y, width, 1 },
				timeline_click(ruler->track_index, stretch));
	pen->x += width;
	return box;
}

static void draw_box(struct pen pen, enum style style, const struct step *step, const char *filling)
{
	pen_write(&pen, style, "[");
	pen_write_last(&pen, style, "]");
	if (step != NULL && pen_room(&pen) >= LEAST_NAMED_BOX - 2)
		write_name(&pen, style, step);
	pen_fill(pen, style, filling);
}

/* A mark in place of the first bracket repeats what the colour says. */
static void draw_step(const struct ruler *ruler, uint32_t stretch, struct pen pen)
{
	const struct step *step = step_of(ruler, stretch);
	const enum style style = is_selected(ruler, stretch) ? STYLE_SELECTED : style_of(step);
	const char *mark = step->status > 0 && !step->trial ? "!" : glyph(GLYPH_CRITICAL);

	if (pen_room(&pen) <= 2) {
		pen_fill(pen, style, step->critical ? mark : glyph(GLYPH_SHADE));
		return;
	}
	draw_box(pen, style, step, step->critical ? glyph(GLYPH_CRITICAL) : glyph(GLYPH_FIT));
	if (step->critical || style_of(step) == STYLE_FLAME_MUCH_WORSE)
		pen_write(&pen, style, mark);
}

/* The stretch at the middle of a column, or else any in it. The selection is never left out. */
static uint32_t stretch_in(const struct ruler *ruler, uint32_t lane, int column)
{
	const struct timeline *timeline = ruler->timeline;
	const struct stretch *stretches = ruler->track->build->stretches;
	const int64_t from = time_at(ruler, column), to = time_at(ruler, column + 1);
	const int64_t middle = from + (to - from) / 2;

	if (timeline->current == ruler->track_index && timeline->stretch != TRACK_NO_STRETCH) {
		const struct stretch *chosen = &stretches[timeline->stretch];
		const int64_t centre = chosen->start + (chosen->end - chosen->start) / 2;

		if (chosen->lane == lane && centre >= from && centre < to)
			return timeline->stretch;
	}

	const uint32_t near = track_stretch_near(ruler->track, lane, middle);

	return stretches[near].start < to && stretches[near].end > from ? near : TRACK_NO_STRETCH;
}

void lanes_draw_job(const struct timeline *timeline, uint32_t track, uint32_t lane, struct pen pen)
{
	const struct ruler ruler = ruler_of(timeline, track, &pen);

	for (int column = 0, end = 1; column < ruler.width; column = end++) {
		const uint32_t stretch = stretch_in(&ruler, lane, column);

		while (end < ruler.width && stretch_in(&ruler, lane, end) == stretch)
			end++;

		const struct pen box = take_box(&ruler, &pen, end - column, stretch);

		if (stretch != TRACK_NO_STRETCH)
			draw_step(&ruler, stretch, box);
	}
}

/* As a part of the capacity; NAN after the end of the build. */
static double busy_in(const struct ruler *ruler, int column)
{
	const struct activity *activity = &ruler->track->activity;
	const int64_t wall = ruler->track->build->whole.elapsed;

	if (time_at(ruler, column + 0.5) >= wall)
		return NAN;
	return activity_busy(activity, time_at(ruler, column),
			     MIN(time_at(ruler, column + 1), wall)) /
	       activity->capacity;
}

void lanes_draw_busy(const struct timeline *timeline, uint32_t track, double low, double high,
		     struct pen pen)
{
	const struct ruler ruler = ruler_of(timeline, track, &pen);

	for (int column = 0; column < ruler.width; column++)
		pen_write(&pen, STYLE_BAR,
			  glyph_column((busy_in(&ruler, column) - low) / (high - low)));
}

/* Is the column idle? If so, also sets the stretch that ran, if any did. */
static bool is_idle(const struct ruler *ruler, int column, uint32_t *stretch)
{
	const bool idle = busy_in(ruler, column) < IDLE_BELOW;

	*stretch = idle ? track_stretch_running(ruler->track, time_at(ruler, column + 0.5))
			: TRACK_NO_STRETCH;
	return idle;
}

void lanes_draw_idle(const struct timeline *timeline, uint32_t track, struct pen pen)
{
	const struct ruler ruler = ruler_of(timeline, track, &pen);

	for (int column = 0, end = 1; column < ruler.width; column = end++) {
		uint32_t stretch, next;
		const bool idle = is_idle(&ruler, column, &stretch);

		while (end < ruler.width && is_idle(&ruler, end, &next) == idle && next == stretch)
			end++;

		const struct pen box = take_box(&ruler, &pen, end - column, stretch);

		if (idle && pen_room(&box) <= 2)
			pen_fill(box, STYLE_WORSE, glyph(GLYPH_SHADE));
		else if (idle)
			draw_box(box, STYLE_WORSE,
				 stretch != TRACK_NO_STRETCH ? step_of(&ruler, stretch) : NULL,
				 " ");
	}
}
