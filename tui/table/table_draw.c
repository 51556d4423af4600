#include "tui/table/table_draw.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tui/output/printer.h"
#include "tui/table/table_entry.h"
#include "tui/table/widths.h"
#include "tui/terminal/glyph.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"
#include "tui/viewer/sort_keys.h"
#include "tui/widgets/text_box.h"

/* Indentation stops before it leaves a name less than this. */
#define LEAST_NAME_WIDTH 22
/* From this width on, a change's bar grows left or right from its middle. */
#define TWO_WAY_BAR 6
#define STEEP_EXPONENT 1.5

struct line {
	struct pen pen;
	struct entry entry;
	bool selected;
};

/* How depths become columns, so that the deepest line in sight still has room for its name. */
struct indentation {
	uint32_t hidden; /* levels that are not indented */
	int step;
};

static void write_heading(struct pen *pen, const char *text, int width, const struct sort *sorted,
			  struct request request)
{
	const bool rises = sorted != NULL && sorted->reverse != (sorted->key == SORT_NAME);
	char *marked =
		xasprintf("%s%s", text,
			  sorted == NULL ? "" : glyph(rises ? GLYPH_ASCENDING : GLYPH_DESCENDING));
	const int x = pen->x;

	pen_space(pen, STYLE_PLAIN, width - text_width(marked));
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

static void write_bar_headings(struct pen *pen, const struct grid *grid, bool compares)
{
	write_bar_heading(pen,
			  !compares		    ? ""
			  : grid->bar_for_each_side ? "A"
						    : "A/B",
			  grid->amount_bar);
	if (grid->bar_for_each_side)
		write_bar_heading(pen, "B", grid->amount_bar);
	write_bar_heading(pen, "", grid->change_bar);
}

static void write_name_heading(struct pen *pen, const struct digest *digest,
			       const struct sort *sort)
{
	const struct question *question = &digest->answer->question;
	char *heading =
		xasprintf("%s%s", describe_kind(question->by), question->families ? " family" : "");

	heading[0] = (char)toupper((unsigned char)heading[0]);
	pen_space(pen, STYLE_PLAIN, pen_room(pen) > LEAST_NAME_WIDTH ? 2 : 0);
	write_heading(pen, heading, 0, sort->key == SORT_NAME ? sort : NULL,
		      (struct request){ ACTION_SORT_COLUMN, SORT_COLUMN_NAME });
	free(heading);
}

static void draw_headings(struct pen pen, const struct listing *listing)
{
	const struct digest *digest = &listing->digest;
	const struct grid *grid = &listing->grid;
	const struct table *table = listing_table(listing);
	const struct sort *sort = &digest->sort;

	for (uint32_t i = 0; i < grid->columns.count; i++) {
		const struct column *column = &grid->columns.items[i];
		const bool sorted = !digest->by_exponent && column_is_sorted(column, table, sort);

		write_heading(&pen, column->heading, (int)column->width, sorted ? sort : NULL,
			      (struct request){ ACTION_SORT_COLUMN, i });
		if (i + 1 == grid->bars_after)
			write_bar_headings(&pen, grid, table_compares(table));
	}
	if (grid->shows_exponent)
		write_heading(&pen, "Exp", EXPONENT_WIDTH, digest->by_exponent ? sort : NULL,
			      (struct request){ .action = ACTION_SORT_EXPONENT });
	write_name_heading(&pen, digest, sort);
}

static enum style on_line(const struct line *line, enum style style)
{
	return line->selected ? STYLE_SELECTED : style;
}

static void write_cell(struct line *line, enum style style, const char *text, int width)
{
	pen_write_right(&line->pen, on_line(line, style), text, width);
	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 1);
}

/* What is off the scale gets no bar rather than a wrong one. */
static double fraction(struct value value, int64_t largest)
{
	return largest > 0 && llabs(value.amount) <= largest
		       ? fabs((double)value.amount / (double)largest)
		       : 0;
}

static void write_amount_bars(struct line *line)
{
	const struct listing *listing = line->entry.listing;
	const struct digest *digest = &listing->digest;
	const struct grid *grid = &listing->grid;
	const enum style style = line->selected ? STYLE_SELECTED_BAR : STYLE_BAR;
	const bool compares = table_compares(listing_table(listing));
	double sides[2] = { 0, 0 };

	for (enum side side = SIDE_A; side <= (enum side)compares; side++)
		sides[side] = fraction(entry_value(&line->entry, side, digest->sort.measure),
				       digest->largest_amount);
	if (compares && !grid->bar_for_each_side)
		glyph_bar_pair(&line->pen, style, sides[SIDE_A], sides[SIDE_B], grid->amount_bar);
	else
		glyph_bar(&line->pen, style, sides[SIDE_A], grid->amount_bar);
	write_cell(line, STYLE_PLAIN, "", 0);
	if (grid->bar_for_each_side) {
		glyph_bar(&line->pen, style, sides[SIDE_B], grid->amount_bar);
		write_cell(line, STYLE_PLAIN, "", 0);
	}
}

static void write_change_bar(struct line *line)
{
	const struct digest *digest = &line->entry.listing->digest;
	const struct value change = entry_change(&line->entry, digest->sort.measure);
	const double size = fraction(change, digest->largest_change);
	const int width = line->entry.listing->grid.change_bar;
	enum style style = entry_change_style(&line->entry, digest->sort.measure);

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

static void write_exponent(struct line *line)
{
	const uint32_t row = line->entry.row;
	const double exponent = row != ROW_NONE ? line->entry.listing->digest.exponents[row] : NAN;
	char *text = isnan(exponent) ? xstrdup(row != ROW_NONE ? NUMBER_UNKNOWN : "")
				     : xasprintf("%.1f", fabs(exponent) < 0.05 ? 0 : exponent);

	write_cell(line, exponent >= STEEP_EXPONENT ? STYLE_WARNING : STYLE_PLAIN, text,
		   EXPONENT_WIDTH);
	free(text);
}

static void write_figures(struct line *line)
{
	const struct grid *grid = &line->entry.listing->grid;

	for (size_t i = 0; i < grid->columns.count; i++) {
		const struct column *column = &grid->columns.items[i];
		const bool tells_change = column->kind == COLUMN_CHANGE ||
					  column->kind == COLUMN_PERCENT ||
					  column->kind == COLUMN_VERDICT;

		write_cell(line,
			   line->entry.gathered != NULL ? STYLE_FAINT
			   : tells_change ? entry_change_style(&line->entry, column->measure)
					  : STYLE_PLAIN,
			   entry_cell(&line->entry, column).text, (int)column->width);
		if (i + 1 == grid->bars_after && grid->amount_bar > 0)
			write_amount_bars(line);
		if (i + 1 == grid->bars_after && grid->change_bar > 0)
			write_change_bar(line);
	}
	if (grid->shows_exponent)
		write_exponent(line);
}

/* What must be said of a row, which its name gives way to. */
static void write_remarks(struct line *line, struct row_key key)
{
	const struct listing *listing = line->entry.listing;
	const enum verdict verdict =
		table_judgement(listing_table(listing), line->entry.row)->verdict;
	const struct measure measure = listing->digest.sort.measure;
	struct pen *pen = &line->pen;

	if (!listing->grid.shows_verdict && pen_room(pen) > LEAST_NAME_WIDTH / 2 &&
	    (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER)) {
		pen_write_last(pen, on_line(line, entry_change_style(&line->entry, measure)),
			       verdict == VERDICT_SLOWER ? " slower " : " faster ");
	}
	if (key.aside && pen_room(pen) > LEAST_NAME_WIDTH / 2)
		pen_write_last(pen, on_line(line, STYLE_WARNING), " aside ");
	else if (key.aside)
		pen_write(pen, on_line(line, STYLE_WARNING), NUMBER_PARTIAL);
}

static bool cancels(const struct entry *entry)
{
	const struct churn *churn = entry->listing->digest.churn;

	return churn != NULL && entry->row != ROW_NONE && churn_cancels(churn[entry->row]);
}

static void write_churn(struct line *line)
{
	const struct digest *digest = &line->entry.listing->digest;
	const struct churn churn = digest->churn[line->entry.row];
	const enum metric metric = digest->sort.measure.metric;
	char *parts = xasprintf(
		" %s %s", number_change((struct value){ churn.grew, true, false }, metric).text,
		number_change((struct value){ churn.shrank, true, false }, metric).text);

	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 1);
	pen_write(&line->pen, on_line(line, STYLE_WARNING), glyph(GLYPH_CANCELS));
	if (text_width(parts) <= pen_room(&line->pen))
		pen_write(&line->pen, on_line(line, STYLE_FAINT), parts);
	free(parts);
}

/* Two timers may share a name, and then only this tells them apart. */
static void write_group(struct line *line, label_id label)
{
	const char *group = printer_group(label);

	if (group == NULL || line->entry.listing->digest.answer->question.nested ||
	    pen_room(&line->pen) < LEAST_NAME_WIDTH / 3)
		return;
	pen_space(&line->pen, on_line(line, STYLE_PLAIN), 2);
	pen_take(&line->pen, on_line(line, STYLE_FAINT),
		 shorten_label(label_group(label), (size_t)pen_room(&line->pen)));
}

static void write_name(struct line *line, const struct browser *browser)
{
	const struct listing *listing = line->entry.listing;

	struct pen *pen = &line->pen;

	if (line->entry.gathered != NULL) {
		pen_take(pen, on_line(line, STYLE_FAINT),
			 entry_name(&line->entry, pen_room(pen), false));
		return;
	}

	const struct row_key key = table_key(listing_table(listing), line->entry.row);
	const bool hit = listing->digest.answer->question.nested &&
			 listing->list.outline.flags[line->entry.position] & SIEVE_HIT;

	if (browser->mark.place != NULL && browser->mark.label == key.label) {
		pen_write(pen, on_line(line, STYLE_WARNING), glyph(GLYPH_MARK));
		pen_space(pen, on_line(line, STYLE_PLAIN), 1);
	}
	write_remarks(line, key);
	pen_take(pen, on_line(line, hit ? STYLE_STRONG : STYLE_PLAIN),
		 entry_name(&line->entry, pen_room(pen) - (cancels(&line->entry) ? 2 : 0),
			    browser->settings.whole_names));
	if (cancels(&line->entry))
		write_churn(line);
	write_group(line, key.label);
}

static void write_fold(struct line *line, struct indentation indentation, uint32_t index)
{
	const struct outline *outline = &line->entry.listing->list.outline;
	const uint32_t position = line->entry.position, depth = outline->depths[position];
	const enum style style = on_line(line, STYLE_PLAIN);
	const bool open = outline->flags[position] & SIEVE_OPEN;
	const bool narrow = pen_room(&line->pen) <= LEAST_NAME_WIDTH;
	struct pen *pen = &line->pen;

	if (depth > indentation.hidden)
		pen_space(pen, style, (int)(depth - indentation.hidden) * indentation.step);
	if (outline_has_children(outline, position)) {
		canvas_add_zone(pen->canvas, (struct area){ pen->x - 1, pen->y, 3, 1 },
				(struct request){ ACTION_TOGGLE, index });
		pen_write(pen, style, glyph(open ? GLYPH_UNFOLDED : GLYPH_FOLDED));
	} else {
		pen_space(pen, style, 1);
	}
	pen_space(pen, style, narrow ? 0 : 1);
}

static struct indentation choose_indentation(const struct list *list, int room)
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

static void draw_lines(struct browser *browser, struct listing *listing, struct area area)
{
	const struct scroll *scroll = &listing->list.scroll;
	struct indentation indentation = { 0 };

	scroll_fit(&listing->list.scroll, (size_t)area.height);
	for (int y = 0; y < area.height && scroll->top + (size_t)y < scroll->count; y++) {
		const uint32_t index = (uint32_t)scroll->top + (uint32_t)y;
		struct line line = { pen_at(browser->host->canvas, area, y),
				     entry_at(listing, listing->list.lines[index]),
				     index == scroll->cursor };
		struct pen ground = line.pen;

		pen_space(&ground, on_line(&line, STYLE_PLAIN), line.selected ? area.width : 0);
		canvas_add_zone(line.pen.canvas, (struct area){ area.x, line.pen.y, area.width, 1 },
				(struct request){ ACTION_SELECT, index });
		write_figures(&line);
		if (y == 0)
			indentation = choose_indentation(&listing->list, pen_room(&line.pen));
		write_fold(&line, indentation, index);
		write_name(&line, browser);
	}
}

static void draw_emptiness(struct browser *browser, const struct listing *listing, struct pen pen)
{
	pen_space(&pen, STYLE_PLAIN, 1);
	pen_write_fitted(&pen, STYLE_FAINT,
			 listing->filter != NULL	     ? "Nothing matches the filter"
			 : session_follows(browser->session) ? "Waiting for figures"
							     : "Nothing was recorded here");
}

/* The selected row's name, wrapped, in a third of the area. Returns the lines it took. */
static int draw_whole_name(struct canvas *canvas, const struct listing *listing, struct area area)
{
	const uint32_t row = list_row(&listing->list);
	const int height = area.height / 3;
	struct document document = { 0 };

	if (height < 2)
		return 0;
	area.y += area.height - height;
	area.height = height;

	struct pen rule = pen_at(canvas, area, 0);

	while (pen_room(&rule) > 0)
		pen_write(&rule, STYLE_FAINT, glyph(GLYPH_HORIZONTAL));
	if (row != ROW_NONE)
		document_add(&document, STYLE_PLAIN, NULL, "%s",
			     label_display(table_key(listing_table(listing), row).label));
	document_draw(&document, canvas,
		      (struct area){ area.x, area.y + 1, area.width, height - 1 });
	document_free(&document);
	return height;
}

void grid_draw(struct browser *browser, struct pane *pane, struct area area)
{
	struct canvas *canvas = browser->host->canvas;
	struct listing *listing = pane->listing;

	if (listing->grid.width != area.width)
		listing->grid = layout_grid(&listing->digest, area.width);
	if (area.height > 1) {
		draw_headings(pen_at(canvas, area, 0), listing);
		area.y++;
		area.height--;
	}
	if (browser->settings.whole_names)
		area.height -= draw_whole_name(canvas, listing, area);
	draw_lines(browser, listing, area);
	if (listing->list.scroll.count == 0)
		draw_emptiness(browser, listing, pen_at(canvas, area, 0));
}
