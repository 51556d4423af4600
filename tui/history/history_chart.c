#include "tui/history/history_chart.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "tui/history/history_phrases.h"
#include "tui/history/history_plot.h"
#include "tui/history/sparkline.h"
#include "tui/text/describe.h"

#define LINES_PER_HEADLINE 7 /* of the view, for each that is listed */
#define AMOUNT_WIDTH 9
#define CHANGE_WIDTH 7
#define PLACE_WIDTH 10
#define WIDTH_FOR_ALL_COLUMNS 76

const struct series_row *history_chart_row(const struct history_chart *chart, size_t line)
{
	return line == 0 ? &chart->series->total : &chart->series->rows[chart->order[line - 1]];
}

const struct level_change *history_chart_change_at(const struct series_row *row, size_t point)
{
	for (size_t i = 0; i < row->levels.count; i++)
		if (row->levels.changes[i].at == point)
			return &row->levels.changes[i];
	return NULL;
}

size_t history_chart_first_listed(const struct series_row *row, size_t point, size_t listed)
{
	const size_t count = row->levels.count;
	size_t before = 0;

	while (before < count && row->levels.changes[before].at < point)
		before++;
	return MIN(before - MIN(before, (listed - 1) / 2), count - MIN(count, listed));
}

const struct origin *history_chart_origin(const struct history_chart *chart,
					  const struct level_change *change)
{
	for (size_t i = 0; i < chart->origin_count; i++)
		if (chart->origins[i].change == change)
			return &chart->origins[i].origin;
	return NULL;
}

static enum style style_of(double change)
{
	return change > 0 ? STYLE_WORSE : change < 0 ? STYLE_BETTER : STYLE_PLAIN;
}

static void draw_headline(const struct history_chart *chart, const struct level_change *change,
			  size_t point, struct pen pen)
{
	const struct levels *levels = &history_chart_row(chart, chart->scroll.cursor)->levels;

	canvas_add_zone(pen.canvas, (struct area){ pen.x, pen.y, pen_room(&pen), 1 },
			(struct action_request){ ACTION_TOGGLE, (uint32_t)change->at });
	if (levels->count > 1 && pen_room(&pen) > WIDTH_FOR_ALL_COLUMNS) {
		char *place = xasprintf(" %td/%zu ", change - levels->changes + 1, levels->count);

		pen_write_last(&pen, STYLE_FAINT, place);
		free(place);
	}
	pen_space(&pen, STYLE_PLAIN, 1);
	pen_write(&pen, style_of(change->after - change->before), history_plot_mark(change));
	pen_space(&pen, STYLE_PLAIN, 1);
	if (pen_room(&pen) > 0)
		pen_take(&pen, change->at == point ? STYLE_STRONG : STYLE_PLAIN,
			 history_headline(chart->series, change,
					  history_chart_origin(chart, change),
					  (size_t)pen_room(&pen)));
}

static void draw_sentence(struct pen pen, enum style style, char *raw)
{
	pen_space(&pen, STYLE_PLAIN, 1);
	pen_write_raw(&pen, style, raw, pen_room(&pen), CUT_END);
	free(raw);
}

/* Returns the number of lines. The total decides it, so that the rows stay where they are. */
static int draw_headlines(const struct history_chart *chart, size_t point, struct canvas *canvas,
			  struct area area)
{
	const struct series *series = chart->series;
	const struct series_row *row = history_chart_row(chart, chart->scroll.cursor);
	const size_t room =
		MIN((size_t)area.height / LINES_PER_HEADLINE, HISTORY_CHART_MOST_LISTED);
	const size_t listed = MAX(1, MIN(room, series->total.levels.count));
	const size_t first = history_chart_first_listed(row, point, listed);
	char *odd_end = history_odd_end(series, &series->total);
	int lines = (int)listed;

	if (row->levels.count == 0)
		draw_sentence(pen_at(canvas, area, 0), STYLE_PLAIN, history_no_change(series, row));
	for (size_t i = first; i < row->levels.count && i < first + listed; i++)
		draw_headline(chart, &row->levels.changes[i], point,
			      pen_at(canvas, area, (int)(i - first)));
	if (odd_end != NULL && room > 1)
		draw_sentence(pen_at(canvas, area, lines++), STYLE_WARNING, odd_end);
	else
		free(odd_end);
	if (series->history->warnings.count > 0 && room > 1)
		draw_sentence(pen_at(canvas, area, lines++), STYLE_WARNING,
			      xasprintf("! %s", series->history->warnings.items[0]));
	return lines;
}

static void draw_point(const struct history_chart *chart, size_t index, size_t mark, struct pen pen)
{
	const struct series *series = chart->series;
	const struct point *point = &series->history->points[index];
	const char *skipped = series_why_skipped(series, index);
	const double amount = history_chart_row(chart, chart->scroll.cursor)->amounts[index];
	char *name = history_point_name(point);

	if (skipped != NULL)
		draw_sentence(pen, STYLE_WARNING, xasprintf("%s is skipped: %s", name, skipped));
	else if (mark < series->history->count)
		draw_sentence(pen, STYLE_STRONG,
			      xasprintf("%s  %s  Enter compares it with %s", name,
					history_amount(series, amount).text,
					series->history->points[mark].label));
	else
		draw_sentence(pen, STYLE_PLAIN,
			      xasprintf("%s  %s  %s unit%s  %.19s", name,
					history_amount(series, amount).text,
					number_count((int64_t)point->units).text,
					describe_plural(point->units),
					point->recorded != NULL ? point->recorded : ""));
	free(name);
}

struct row_cells {
	const char *first, *last, *change, *place, *bars;
	enum style style, change_style, bar_style;
};

static int bars_width(const struct series *series, const struct pen *pen)
{
	return (int)MIN(MAX(series->history->count, sizeof("History") - 1),
			(size_t)pen_room(pen) * 3 / 10);
}

static void write_padded(struct pen *pen, enum style style, const char *raw, int width)
{
	const int end = pen->x + width + 2;

	pen_write_raw(pen, style, raw, width, CUT_START);
	pen->x = MIN(end, pen->limit);
}

/* All the columns before the name. */
static void write_cells(struct pen *pen, const struct row_cells *cells, int bars)
{
	const bool wide = pen_room(pen) >= WIDTH_FOR_ALL_COLUMNS;

	pen_fill(*pen, cells->style, " ");
	if (wide)
		pen_write_right(pen, cells->style, cells->first, AMOUNT_WIDTH);
	pen_write_right(pen, cells->style, cells->last, AMOUNT_WIDTH);
	pen_write_right(pen, cells->change_style, cells->change, CHANGE_WIDTH);
	pen_space(pen, cells->style, 2);
	if (wide)
		write_padded(pen, cells->style, cells->place, PLACE_WIDTH);
	write_padded(pen, cells->bar_style, cells->bars, bars);
}

static void draw_heading(const struct series *series, struct pen pen)
{
	const char *kind = describe_kind(series->query.by);

	write_cells(&pen,
		    &(struct row_cells){ "First", "Last", "Change", "At", "History", STYLE_STRONG,
					 STYLE_STRONG, STYLE_STRONG },
		    bars_width(series, &pen));
	pen_take(&pen, STYLE_STRONG, xasprintf("%c%s", toupper(kind[0]), kind + 1));
}

static void draw_row(const struct history_chart *chart, size_t line, struct pen pen)
{
	const struct series *series = chart->series;
	const struct series_row *row = history_chart_row(chart, line);
	const bool selected = line == chart->scroll.cursor;
	const enum style style = selected ? STYLE_SELECTED : STYLE_PLAIN;
	const int width = bars_width(series, &pen);
	char *place = history_where(series, row);
	char *bars = sparkline_of(row, series->history->count, (size_t)width, printable_utf8());

	canvas_add_zone(pen.canvas, (struct area){ pen.x, pen.y, pen_room(&pen), 1 },
			(struct action_request){ ACTION_SELECT, (uint32_t)line });
	write_cells(&pen,
		    &(struct row_cells){ history_amount(series, row->levels.first).text,
					 history_amount(series, row->levels.last).text,
					 history_net_change(row).text, place, bars, style,
					 selected ? style
						  : style_of(row->levels.last - row->levels.first),
					 selected ? STYLE_SELECTED_BAR : STYLE_BAR },
		    width);
	pen_space(&pen, style, MIN(2 * (int)row->depth, pen_room(&pen) / 3));
	pen_take(&pen, style, history_row_name(row, (size_t)pen_room(&pen)));
	free(bars);
	free(place);
}

void history_chart_draw(struct history_chart *chart, size_t point, size_t mark,
			struct canvas *canvas, struct area area)
{
	struct scroll *scroll = &chart->scroll;
	int line = area.height > 2 ? draw_headlines(chart, point, canvas, area) : 0;
	const int left = area.height - line - 2;
	const int plot_height = MAX(left * 11 / 20, left - (int)scroll->count);

	if (plot_height >= HISTORY_PLOT_LEAST_HEIGHT && area.width >= HISTORY_PLOT_LEAST_WIDTH) {
		history_plot_draw(&(struct history_plot){ chart->series,
							  history_chart_row(chart, scroll->cursor),
							  point, mark },
				  canvas,
				  (struct area){ area.x, area.y + line, area.width, plot_height });
		line += plot_height;
	}
	if (area.height - line > 2)
		draw_point(chart, point, mark, pen_at(canvas, area, line++));
	if (area.height - line > 2)
		draw_heading(chart->series, pen_at(canvas, area, line++));
	scroll_fit(scroll, (size_t)(area.height - line));
	for (size_t i = scroll->top; i < scroll->count && line < area.height; i++)
		draw_row(chart, i, pen_at(canvas, area, line++));
}
