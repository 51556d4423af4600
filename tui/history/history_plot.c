#include "tui/history/history_plot.h"

#include <math.h>
#include <stdlib.h>

#include "tui/history/history_phrases.h"
#include "tui/history/sparkline.h"
#include "tui/terminal/glyph.h"

#define LABEL_WIDTH 9
#define LINES_PER_LABEL 3

struct plotting {
	const struct history_plot *plot;
	struct canvas *canvas;
	struct area inside; /* the axis is the line below it */
	struct scale scale;
	size_t points;
};

const char *history_plot_mark(const struct level_change *change)
{
	if (change->creep)
		return "~";
	return glyph(change->after > change->before ? GLYPH_ASCENDING : GLYPH_DESCENDING);
}

static int column_of(const struct plotting *plotting, size_t point)
{
	return (int)lround((double)point * (plotting->inside.width - 1) /
			   fmax((double)(plotting->points - 1), 1));
}

static size_t point_of(const struct plotting *plotting, int column)
{
	return (size_t)lround((double)column * (double)(plotting->points - 1) /
			      (plotting->inside.width - 1));
}

/* Counted from the top. */
static int line_of(const struct plotting *plotting, double amount)
{
	const struct scale scale = plotting->scale;

	return (int)lround(fmax(scale.high - amount, 0) / (scale.high - scale.low) *
			   (plotting->inside.height - 1));
}

static void put(const struct plotting *plotting, int column, int line, enum style style,
		const char *text)
{
	const struct area inside = plotting->inside;
	struct pen pen = { plotting->canvas, inside.x + column, inside.y + line,
			   inside.x + inside.width };

	pen_write(&pen, style, text);
}

static void draw_axes(const struct plotting *plotting, struct area area)
{
	const struct history *history = plotting->plot->series->history;
	const struct scale scale = plotting->scale;
	const int height = plotting->inside.height;

	for (int line = 0; line <= height; line++) {
		const double amount = scale.high - (scale.high - scale.low) * line / (height - 1);
		const bool labelled =
			line == height - 1 || (line < height - 2 && line % LINES_PER_LABEL == 0);
		struct pen pen = pen_at(plotting->canvas, area, line);

		pen_write_right(&pen, STYLE_PLAIN,
				labelled ? history_amount(plotting->plot->series, amount).text : "",
				LABEL_WIDTH);
		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write(&pen, STYLE_FAINT, glyph(line < height ? GLYPH_VERTICAL : GLYPH_CORNER));
	}
	for (int column = 0; column < plotting->inside.width; column++) {
		put(plotting, column, height, STYLE_FAINT, glyph(GLYPH_HORIZONTAL));
		canvas_add_zone(plotting->canvas,
				(struct area){ plotting->inside.x + column, area.y, 1, height + 1 },
				(struct action_request){ ACTION_TOGGLE,
							 (uint32_t)point_of(plotting, column) });
	}

	struct pen pen = { plotting->canvas, plotting->inside.x, area.y + height + 1,
			   plotting->inside.x + plotting->inside.width };
	char *whole = printable(history->points[history->count - 1].label);
	char *last = printable_fit(whole, (size_t)pen_room(&pen) / 2, CUT_START);

	pen_write_last(&pen, STYLE_FAINT, last);
	pen_write_raw(&pen, STYLE_FAINT, history->points[0].label, pen_room(&pen) - 1, CUT_START);
	free(last);
	free(whole);
}

static void draw_marks(const struct plotting *plotting)
{
	const struct levels *levels = &plotting->plot->row->levels;
	const int axis = plotting->inside.height;

	for (int creep = 1; creep >= 0; creep--) {
		for (const struct level_change *change = levels->changes;
		     change < levels->changes + levels->count; change++)
			for (int column = column_of(plotting, creep ? change->from : change->at);
			     change->creep == creep && column <= column_of(plotting, change->at);
			     column++)
				put(plotting, column, axis,
				    change->after > change->before ? STYLE_WORSE : STYLE_BETTER,
				    history_plot_mark(change));
		for (size_t i = 0; creep && i < plotting->points; i++)
			if (isnan(plotting->plot->row->amounts[i]))
				put(plotting, column_of(plotting, i), axis, STYLE_WARNING,
				    SPARKLINE_GAP);
	}
}

static void draw_point(const struct plotting *plotting, size_t point, enum style style)
{
	const double amount = plotting->plot->row->amounts[point];

	if (!isnan(amount))
		put(plotting, column_of(plotting, point), line_of(plotting, amount), style,
		    amount > plotting->scale.high ? "^" : glyph(GLYPH_POINTS));
}

static void draw_cursor(const struct plotting *plotting, size_t point, enum style style)
{
	for (int line = 0; point < plotting->points && line < plotting->inside.height; line++)
		put(plotting, column_of(plotting, point), line, style, glyph(GLYPH_VERTICAL));
}

void history_plot_draw(const struct history_plot *plot, struct canvas *canvas, struct area area)
{
	const size_t points = plot->series->history->count;
	const struct plotting plotting = {
		plot,
		canvas,
		{ area.x + LABEL_WIDTH + 2, area.y, area.width - LABEL_WIDTH - 3, area.height - 2 },
		sparkline_scale(plot->row, points),
		points,
	};

	draw_axes(&plotting, area);
	draw_marks(&plotting);
	for (int column = 0; column < plotting.inside.width; column++) {
		const double level = plot->row->levels.fitted[point_of(&plotting, column)];

		if (!isnan(level))
			put(&plotting, column, line_of(&plotting, level), STYLE_PLAIN,
			    glyph(GLYPH_FIT));
	}
	draw_cursor(&plotting, plot->mark, STYLE_WARNING);
	draw_cursor(&plotting, plot->point, STYLE_FAINT);
	for (size_t i = 0; i < points; i++)
		draw_point(&plotting, i, STYLE_BAR);
	draw_point(&plotting, plot->point, STYLE_CURRENT);
}
