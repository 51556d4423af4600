#include "tui/table/table_draw.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tui/output/printer.h"
#include "tui/table/table_entry.h"
#include "tui/terminal/glyph.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"
#include "tui/widgets/text_box.h"

/* Indentation stops before it leaves a name less than this. */
#define LEAST_NAME_WIDTH 22
/* From this width on, a change's bar grows left or right from its middle. */
#define TWO_WAY_BAR 6
#define STEEP_EXPONENT 1.5

struct table_line {
	struct pen pen;
	struct table_entry entry;
	bool selected;
};

/* Indentation shrinks so that the deepest line on the screen still has room for its name. */
struct indentation {
	uint32_t hidden; /* levels that are not indented */
	int step;
};

static void write_heading(struct pen *pen, const char *text, int width, const struct sort *sorted,
			  struct action_request request)
{
	const bool rises = sorted != NULL && sorted->reverse != (sorted->key == SORT_NAME);
	char *marked =
		xasprintf("%s%s", text,
			  sorted == NULL ? "" : glyph(rises ? GLYPH_ASCENDING : GLYPH_DESCENDING));
	const int x = pen->x;

	pen_space(pen, STYLE_PLAIN, width - pen_text_width(marked));
	pen_take(pen, sorted != NULL ? STYLE_CURRENT : STYLE_STRONG, marked);
	canvas_add_zone(pen->canvas, (struct area){ x, pen->y, pen->x - x, 1 }, request);
	pen_space(pen, STYLE_PLAIN, 1);
}

static void write_bar_heading(struct pen *pen, const char *text, int width)
{
	const int end = pen->x + width + 1;

	if (width == 0)
		return;
	pen_write(pen, STYLE_FAINT, text);
	pen_space(pen, STYLE_PLAIN, end - pen->x);
}

static void write_bar_headings(struct pen *pen, const struct widths *widths, bool compares)
{
	write_bar_heading(pen,
			  !compares		      ? ""
			  : widths->bar_for_each_side ? "A"
						      : "A/B",
			  widths->amount_bar);
	if (widths->bar_for_each_side)
		write_bar_heading(pen, "B", widths->amount_bar);
	write_bar_heading(pen, "", widths->change_bar);
}

static void write_name_heading(struct pen *pen, const struct table_data *data,
			       const struct sort *sort)
{
	const struct query_key *query_key = &data->result->key;
	char *heading = xasprintf("%s%s", describe_kind(query_key->by),
				  query_key->families ? " family" : "");

	heading[0] = (char)toupper((unsigned char)heading[0]);
	pen_space(pen, STYLE_PLAIN, pen_room(pen) > LEAST_NAME_WIDTH ? 2 : 0);
	write_heading(pen, heading, 0, sort->key == SORT_NAME ? sort : NULL,
		      (struct action_request){ ACTION_SORT_KEY, SORT_NAME });
	free(heading);
}

static void draw_headings(struct pen pen, const struct table_widget *widget)
{
	const struct table_data *data = &widget->data;
	const struct widths *widths = &widget->widths;
	const struct table *table = table_widget_table(widget);
	const struct sort *sort = &data->sort;

	for (uint32_t i = 0; i < widths->columns.count; i++) {
		const struct column *column = &widths->columns.items[i];
		const bool sorted = !data->by_exponent && column_is_sorted(column, table, sort);

		write_heading(&pen, column->heading, (int)column->width, sorted ? sort : NULL,
			      (struct action_request){ ACTION_SORT_COLUMN, i });
		if (i + 1 == widths->bars_after)
			write_bar_headings(&pen, widths, table_compares(table));
	}
	if (widths->shows_exponent)
		write_heading(&pen, "Exp", WIDTHS_EXPONENT, data->by_exponent ? sort : NULL,
			      (struct action_request){ .action = ACTION_SORT_EXPONENT });
	write_name_heading(&pen, data, sort);
}

static enum style on_line(const struct table_line *line, enum style style)
{
	return line->selected ? STYLE_SELECTED : style;
}

static void write_cell(struct table_line *line, enum style style, const char *text, int width)
{
	pen_write_right(&line->pen, on_line(line, style), text, width);
	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 1);
}

/* A value beyond the scale gets no bar rather than a wrong one. */
static double fraction(struct value value, int64_t largest)
{
	return largest > 0 && llabs(value.amount) <= largest
		       ? fabs((double)value.amount / (double)largest)
		       : 0;
}

static void write_amount_bars(struct table_line *line)
{
	const struct table_widget *widget = line->entry.widget;
	const struct table_data *data = &widget->data;
	const struct widths *widths = &widget->widths;
	const enum style style = line->selected ? STYLE_SELECTED_BAR : STYLE_BAR;
	const bool compares = table_compares(table_widget_table(widget));
	double sides[2] = { 0, 0 };

	for (enum side side = SIDE_A; side <= (enum side)compares; side++)
		sides[side] = fraction(table_entry_value(&line->entry, side, data->sort.measure),
				       data->largest_amount);
	if (compares && !widths->bar_for_each_side)
		glyph_bar_pair(&line->pen, style, sides[SIDE_A], sides[SIDE_B], widths->amount_bar);
	else
		glyph_bar(&line->pen, style, sides[SIDE_A], widths->amount_bar);
	write_cell(line, STYLE_PLAIN, "", 0);
	if (widths->bar_for_each_side) {
		glyph_bar(&line->pen, style, sides[SIDE_B], widths->amount_bar);
		write_cell(line, STYLE_PLAIN, "", 0);
	}
}

static void write_change_bar(struct table_line *line)
{
	const struct table_data *data = &line->entry.widget->data;
	const struct value change = table_entry_change(&line->entry, data->sort.measure);
	const double size = fraction(change, data->largest_change);
	const int width = line->entry.widget->widths.change_bar;
	enum style style = table_entry_change_style(&line->entry, data->sort.measure);

	style = line->selected ? STYLE_SELECTED_BAR : style == STYLE_PLAIN ? STYLE_FAINT : style;
	if (width < TWO_WAY_BAR) {
		(change.amount < 0 ? glyph_bar_leftward : glyph_bar)(&line->pen, style, size,
								     width);
	} else {
		glyph_bar_leftward(&line->pen, style, change.amount < 0 ? size : 0, width / 2);
		glyph_bar(&line->pen, style, change.amount > 0 ? size : 0, width / 2);
	}
	write_cell(line, STYLE_PLAIN, "", width < TWO_WAY_BAR ? 0 : width % 2);
}

static void write_exponent(struct table_line *line)
{
	const uint32_t row = line->entry.row;
	const double exponent = row != ROW_NONE ? line->entry.widget->data.exponents[row] : NAN;

	write_cell(line, exponent >= STEEP_EXPONENT ? STYLE_WARNING : STYLE_PLAIN,
		   row != ROW_NONE ? number_exponent(exponent).text : "", WIDTHS_EXPONENT);
}

static void write_figures(struct table_line *line)
{
	const struct widths *widths = &line->entry.widget->widths;

	for (size_t i = 0; i < widths->columns.count; i++) {
		const struct column *column = &widths->columns.items[i];
		const bool tells_change = column->kind == COLUMN_CHANGE ||
					  column->kind == COLUMN_PERCENT ||
					  column->kind == COLUMN_VERDICT;

		write_cell(line,
			   line->entry.small_rows != NULL ? STYLE_FAINT
			   : tells_change ? table_entry_change_style(&line->entry, column->measure)
					  : STYLE_PLAIN,
			   table_entry_cell(&line->entry, column).text, (int)column->width);
		if (i + 1 == widths->bars_after && widths->amount_bar > 0)
			write_amount_bars(line);
		if (i + 1 == widths->bars_after && widths->change_bar > 0)
			write_change_bar(line);
	}
	if (widths->shows_exponent)
		write_exponent(line);
}

/* Writes "slower", "faster" or "aside" at the right. The name is shortened to make room. */
static void write_remarks(struct table_line *line, struct row_key key)
{
	const struct table_widget *widget = line->entry.widget;
	const enum verdict verdict =
		table_judgement(table_widget_table(widget), line->entry.row)->verdict;
	const struct measure measure = widget->data.sort.measure;
	struct pen *pen = &line->pen;

	if (!widget->widths.shows_verdict && metric_is_clock(measure.metric) &&
	    pen_room(pen) > LEAST_NAME_WIDTH / 2 &&
	    (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER)) {
		pen_write_last(pen, on_line(line, table_entry_change_style(&line->entry, measure)),
			       verdict == VERDICT_SLOWER ? " slower " : " faster ");
	}
	if (key.aside && pen_room(pen) > LEAST_NAME_WIDTH / 2)
		pen_write_last(pen, on_line(line, STYLE_WARNING), " aside ");
	else if (key.aside)
		pen_write(pen, on_line(line, STYLE_WARNING), NUMBER_PARTIAL);
}

static bool cancels(const struct table_entry *entry)
{
	const struct churn *churn = entry->widget->data.churn;

	return churn != NULL && entry->row != ROW_NONE && churn_cancels(churn[entry->row]);
}

static void write_churn(struct table_line *line)
{
	const struct table_data *data = &line->entry.widget->data;
	const struct churn churn = data->churn[line->entry.row];
	const enum metric metric = data->sort.measure.metric;
	char *parts = xasprintf(
		" %s %s", number_change((struct value){ churn.grew, true, false }, metric).text,
		number_change((struct value){ churn.shrank, true, false }, metric).text);

	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 1);
	pen_write(&line->pen, on_line(line, STYLE_WARNING), glyph(GLYPH_CANCELS));
	if (pen_text_width(parts) <= pen_room(&line->pen))
		pen_write(&line->pen, on_line(line, STYLE_FAINT), parts);
	free(parts);
}

/* Two timers may share a name, and then only the group tells them apart. */
static void write_group(struct table_line *line, label_id label)
{
	const char *group = printer_group(label);

	if (group == NULL || line->entry.widget->data.result->key.nested ||
	    pen_room(&line->pen) < LEAST_NAME_WIDTH / 3)
		return;
	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 2);
	pen_take(&line->pen, on_line(line, STYLE_FAINT),
		 shorten_label(label_group(label), (size_t)pen_room(&line->pen)));
}

/* At the right. Returns with less room for the name. */
static void write_place(struct table_line *line, label_id label)
{
	const struct table_widget *widget = line->entry.widget;
	char *raw = describe_place(widget->data.result->locations, table_widget_table(widget),
				   line->entry.row);
	char *place = shorten_place(raw, label, (size_t)pen_room(&line->pen));

	if (place != NULL) {
		pen_write_last(&line->pen, on_line(line, STYLE_FAINT), place);
		pen_write_last(&line->pen, on_line(line, STYLE_PLAIN), "  ");
	}
	free(place);
	free(raw);
}

static void write_name(struct table_line *line, const struct table_draw_options *options)
{
	const struct table_widget *widget = line->entry.widget;
	struct pen *pen = &line->pen;

	if (line->entry.small_rows != NULL) {
		pen_take(pen, on_line(line, STYLE_FAINT),
			 table_entry_name(&line->entry, pen_room(pen), false));
		return;
	}

	const struct row_key key = table_key(table_widget_table(widget), line->entry.row);
	const bool hit = widget->data.result->key.nested &&
			 widget->list.outline.flags[line->entry.position] & VISIBILITY_HIT;

	if (options->marked == key.label) {
		pen_write(pen, on_line(line, STYLE_WARNING), glyph(GLYPH_MARK));
		pen_space(pen, on_line(line, STYLE_PLAIN), 1);
	}
	write_remarks(line, key);
	if (!options->whole_names)
		write_place(line, key.label);
	pen_take(pen, on_line(line, hit ? STYLE_STRONG : STYLE_PLAIN),
		 table_entry_name(&line->entry, pen_room(pen) - (cancels(&line->entry) ? 2 : 0),
				  options->whole_names));
	if (cancels(&line->entry))
		write_churn(line);
	write_group(line, key.label);
}

static void write_fold(struct table_line *line, struct indentation indentation, uint32_t index)
{
	const struct outline *outline = &line->entry.widget->list.outline;
	const uint32_t position = line->entry.position, depth = outline->depths[position];
	const enum style style = on_line(line, STYLE_PLAIN);
	const bool open = outline->flags[position] & VISIBILITY_OPEN;
	const bool narrow = pen_room(&line->pen) <= LEAST_NAME_WIDTH;
	struct pen *pen = &line->pen;

	if (depth > indentation.hidden)
		pen_space(pen, style, (int)(depth - indentation.hidden) * indentation.step);
	if (outline_has_children(outline, position)) {
		canvas_add_zone(pen->canvas, (struct area){ pen->x - 1, pen->y, 3, 1 },
				(struct action_request){ ACTION_TOGGLE, index });
		pen_write(pen, style, glyph(open ? GLYPH_UNFOLDED : GLYPH_FOLDED));
	} else {
		pen_space(pen, style, 1);
	}
	pen_space(pen, style, narrow ? 0 : 1);
}

static struct indentation choose_indentation(const struct fold_list *list, int room)
{
	const struct scroll *scroll = &list->scroll;
	const int spare = room > LEAST_NAME_WIDTH * 4 / 3 ? room - LEAST_NAME_WIDTH : room / 4;
	uint32_t deepest = 0;

	for (size_t i = scroll->top; i < scroll->count && i < scroll->top + scroll->height; i++)
		if (list->outline.depths[list->lines[i]] > deepest)
			deepest = list->outline.depths[list->lines[i]];
	if (2 * deepest <= (uint32_t)spare * 3 / 4)
		return (struct indentation){ 0, 2 };
	return (struct indentation){ deepest > (uint32_t)spare ? deepest - (uint32_t)spare : 0, 1 };
}

static void draw_lines(struct table_widget *widget, const struct table_draw_options *options,
		       struct canvas *canvas, struct area area)
{
	const struct scroll *scroll = &widget->list.scroll;
	struct indentation indentation = { 0 };

	scroll_fit(&widget->list.scroll, (size_t)area.height);
	for (int y = 0; y < area.height && scroll->top + (size_t)y < scroll->count; y++) {
		const uint32_t index = (uint32_t)scroll->top + (uint32_t)y;
		struct table_line line = { pen_at(canvas, area, y),
					   table_entry_at(widget, widget->list.lines[index]),
					   index == scroll->cursor };

		if (line.selected)
			pen_fill(line.pen, STYLE_SELECTED, " ");
		canvas_add_zone(line.pen.canvas, (struct area){ area.x, line.pen.y, area.width, 1 },
				(struct action_request){ ACTION_SELECT, index });
		write_figures(&line);
		if (y == 0)
			indentation = choose_indentation(&widget->list, pen_room(&line.pen));
		write_fold(&line, indentation, index);
		write_name(&line, options);
	}
}

/* The selected row's name, wrapped, in a third of the area. Returns the lines it took. */
static int draw_whole_name(struct canvas *canvas, const struct table_widget *widget,
			   struct area area)
{
	const uint32_t row = fold_list_row(&widget->list);
	const int height = area.height / 3;
	struct text_box box = { 0 };

	if (height < 2)
		return 0;
	area.y += area.height - height;
	area.height = height;
	pen_fill(pen_at(canvas, area, 0), STYLE_FAINT, glyph(GLYPH_HORIZONTAL));
	if (row != ROW_NONE)
		text_box_add(&box, STYLE_PLAIN, NULL, "%s",
			     label_shown(table_key(table_widget_table(widget), row).label));
	text_box_draw(&box, canvas, (struct area){ area.x, area.y + 1, area.width, height - 1 });
	text_box_free(&box);
	return height;
}

void table_draw(struct table_widget *widget, const struct table_draw_options *options,
		struct canvas *canvas, struct area area)
{

	if (widget->widths.width != area.width)
		widget->widths = widths_choose(&widget->data, area.width);
	if (area.height > 1) {
		draw_headings(pen_at(canvas, area, 0), widget);
		area.y++;
		area.height--;
	}
	if (options->whole_names)
		area.height -= draw_whole_name(canvas, widget, area);
	draw_lines(widget, options, canvas, area);
	if (widget->list.scroll.count == 0) {
		struct pen pen = pen_at(canvas, area, 0);

		pen_space(&pen, STYLE_PLAIN, 1);
		pen_write_fitted(&pen, STYLE_FAINT,
				 widget->filter != NULL ? "Nothing matches the filter"
							: options->empty_text);
	}
}
