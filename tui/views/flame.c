/* The Flame view: the tree as boxes as wide as their time, each below its parent. */
#include <stdlib.h>
#include <string.h>

#include "tui/browser/table_view.h"
#include "tui/table/table_entry.h"
#include "tui/terminal/glyph.h"
#include "tui/text/shorten.h"
#include "tui/views/drill.h"
#include "tui/views/views.h"

/* As fractions of a box's baseline: a slight change gets no colour, and a mild one a pale one. */
#define SLIGHT_CHANGE 0.03
#define MILD_CHANGE 0.25
/* In less room, the start of a name says more than both its ends. */
#define NARROW_BOX 16
/* A narrower box is only shaded, unless the selection lies in it. */
#define LEAST_BOX 4

/* The boxes that were zoomed into, by identity, the outermost first. */
struct flame {
	uint64_t *zooms;
	size_t count, capacity;
	uint32_t top; /* the first level in sight */
};

struct painter {
	struct canvas *canvas;
	const struct table_widget *widget;
	const struct outline *outline;
	struct area area;
	struct measure measure;
	uint32_t top;
};

/* Siblings that are yet to be painted, and the room that they have, in columns. */
struct sibling_span {
	uint32_t position, end;
	double left, right, scale;
};

static struct measure total_measure(const struct table_widget *widget)
{
	return measure_for_total(table_widget_table(widget), widget->data.sort.measure);
}

/* A box's width. Both sides are added, so that new and removed rows both get room. */
static double weight(const struct table_widget *widget, uint32_t position)
{
	const struct table *table = table_widget_table(widget);
	const uint32_t row = widget->list.outline.rows[position];
	double sum = 0;

	for (enum side side = SIDE_A; side <= (enum side)table_compares(table); side++)
		sum += (double)table_value(table, row, side, total_measure(widget)).amount;
	return sum > 0 && !table_key(table, row).aside ? sum : 0;
}

static double weight_of_siblings(const struct table_widget *widget, uint32_t first, uint32_t end)
{
	double sum = 0;

	for (uint32_t position = first; position < end;
	     position = widget->list.outline.ends[position])
		sum += weight(widget, position);
	return sum;
}

static enum style style_of_change(const struct table_entry *entry, struct measure measure)
{
	const enum style direction = table_entry_change_style(entry, measure);
	const double change = (double)llabs(table_entry_change(entry, measure).amount);
	const double baseline = (double)table_entry_value(entry, SIDE_A, measure).amount;

	if (direction == STYLE_PLAIN || change < baseline * SLIGHT_CHANGE)
		return STYLE_FLAME_SAME;
	if (change < baseline * MILD_CHANGE)
		return direction == STYLE_WORSE ? STYLE_FLAME_WORSE : STYLE_FLAME_BETTER;
	return direction == STYLE_WORSE ? STYLE_FLAME_MUCH_WORSE : STYLE_FLAME_MUCH_BETTER;
}

static enum style style_of(const struct painter *painter, const struct table_entry *entry)
{
	const struct table *table = table_widget_table(painter->widget);
	const char *name = label_name(table_key(table, entry->row).label);

	if (table_compares(table))
		return style_of_change(entry, painter->measure);
	return STYLE_FLAME_1 + hash_bytes(name, strlen(name), 0) % 3;
}

/* A sign repeats what the colour says, for terminals with no colour. */
static const char *edge_of(enum style style)
{
	if (style == STYLE_FLAME_WORSE || style == STYLE_FLAME_MUCH_WORSE)
		return "+";
	if (style == STYLE_FLAME_BETTER || style == STYLE_FLAME_MUCH_BETTER)
		return "-";
	return glyph(GLYPH_EDGE);
}

static struct number figure_of(const struct table_entry *entry, struct measure measure)
{
	const bool compares = table_compares(table_widget_table(entry->widget));

	return table_entry_cell(entry,
				&(struct column){ .kind = compares ? COLUMN_CHANGE : COLUMN_VALUE,
						  .measure = measure });
}

static bool is_sliver(const struct painter *painter, uint32_t position, int width)
{
	const uint32_t selected = fold_list_position(&painter->widget->list);

	return width < LEAST_BOX &&
	       (selected < position || selected >= painter->outline->ends[position]);
}

static void paint_box(const struct painter *painter, uint32_t position, int left, int right)
{
	const int line = (int)painter->outline->depths[position] - (int)painter->top;
	const struct area box = { painter->area.x + left, painter->area.y + line, right - left, 1 };
	const struct table_entry entry = table_entry_at(painter->widget, position);
	const enum style own = style_of(painter, &entry);
	const enum style style =
		position == fold_list_position(&painter->widget->list) ? STYLE_SELECTED : own;
	const struct number figure = figure_of(&entry, painter->measure);
	struct pen pen = pen_at(painter->canvas, box, 0);

	if (line < 0 || line >= painter->area.height)
		return;
	canvas_add_zone(painter->canvas, box, (struct action_request){ ACTION_SELECT, position });
	if (is_sliver(painter, position, box.width)) {
		pen_fill(pen, STYLE_FAINT, glyph(GLYPH_SHADE));
		return;
	}
	pen_write(&pen, style, edge_of(own));
	if (pen_room(&pen) > 2)
		pen_take(&pen, style,
			 table_entry_name(&entry, pen_room(&pen), pen_room(&pen) < NARROW_BOX));
	if (pen_room(&pen) > pen_text_width(figure.text))
		pen_take(&pen, style, xasprintf(" %s", figure.text));
	pen_space(&pen, style, pen_room(&pen));
}

/* Children that add up to more than their parent, as peaks of memory do, are squeezed into it. */
static struct sibling_span span_of(const struct painter *painter, uint32_t first, uint32_t end,
				   double left, double right, double own_weight)
{
	const double children = weight_of_siblings(painter->widget, first, end);
	const double whole = children > own_weight ? children : own_weight;

	return (struct sibling_span){ first, end, left, right,
				      whole > 0 ? (right - left) / whole : 0 };
}

static void paint_spans(const struct painter *painter, struct sibling_span first)
{
	struct sibling_span *stack = NULL;
	size_t depth = 0, capacity = 0;

	RESERVE(stack, capacity, 1);
	stack[depth++] = first;
	while (depth > 0) {
		struct sibling_span *span = &stack[depth - 1];
		const uint32_t position = span->position;

		if (position >= span->end) {
			depth--;
			continue;
		}

		const double own = weight(painter->widget, position);
		const double left = span->left, right = left + own * span->scale;
		const uint32_t end = painter->outline->ends[position];

		span->position = end;
		span->left = right;

		const int x = (int)(left + 0.5), width = (int)(right + 0.5) - x;

		paint_box(painter, position, x, x + width);
		if (is_sliver(painter, position, width) ||
		    painter->outline->depths[position] >=
			    painter->top + (uint32_t)painter->area.height)
			continue;
		RESERVE(stack, capacity, depth + 1);
		stack[depth++] = span_of(painter, position + 1, end, left, right, own);
	}
	free(stack);
}

/* The innermost zoomed box that holds the selection, or POSITION_NONE. Undoes deeper zooms. */
static uint32_t zoomed_box(struct flame *flame, const struct fold_list *list)
{
	for (; flame->count > 0; flame->count--)
		for (uint32_t at = fold_list_position(list); at != POSITION_NONE;
		     at = list->outline.parents[at])
			if (list->outline.identities[at] == flame->zooms[flame->count - 1])
				return at;
	return POSITION_NONE;
}

static void describe_selection(const struct painter *painter, struct pen pen)
{
	const struct table_entry entry =
		table_entry_at(painter->widget, fold_list_position(&painter->widget->list));
	const bool compares = table_compares(table_widget_table(painter->widget));
	struct column column = { .measure = painter->measure };
	const struct number first = table_entry_cell(&entry, &column);

	column.kind = compares ? COLUMN_PERCENT : COLUMN_SHARE;

	const struct number percent = table_entry_cell(&entry, &column);

	column = (struct column){ .measure = painter->measure, .side = compares };
	column.measure.self = !compares;

	const struct number second = table_entry_cell(&entry, &column);
	char *figures =
		compares ? xasprintf("  %s to %s  %s  %s ", first.text, second.text,
				     figure_of(&entry, painter->measure).text, percent.text)
			 : xasprintf("  %s  %s  self %s ", first.text, percent.text, second.text);

	if (pen_room(&pen) > pen_text_width(figures) * 3 / 2)
		pen_write_last(&pen, STYLE_PLAIN, figures);
	pen_space(&pen, STYLE_PLAIN, 1);
	pen_take(&pen, STYLE_STRONG, table_entry_name(&entry, pen_room(&pen), false));
	free(figures);
}

static void draw(struct browser *browser, struct pane *pane, struct area area)
{
	struct flame *flame = pane->state;
	const struct fold_list *list = &pane->table_widget->list;
	const struct outline *outline = &list->outline;
	struct painter painter = { browser->host->canvas,
				   pane->table_widget,
				   outline,
				   area,
				   total_measure(pane->table_widget),
				   0 };

	if (fold_list_position(list) == POSITION_NONE) {
		table_view_draw(browser, pane, area);
		return;
	}
	if (area.height > 1)
		describe_selection(&painter, pen_at(painter.canvas, area, --painter.area.height));

	const uint32_t zoom = zoomed_box(flame, list);
	/* One level below the selection stays in sight, where there is room. */
	struct scroll levels = { .count = UINT32_MAX,
				 .cursor = outline->depths[fold_list_position(list)],
				 .top = flame->top };

	scroll_fit(&levels, (size_t)painter.area.height - (painter.area.height > 2));
	painter.top = flame->top = (uint32_t)levels.top;
	if (zoom == POSITION_NONE) {
		paint_spans(&painter, span_of(&painter, 0, outline->count, 0, area.width, 0));
		return;
	}
	for (uint32_t at = zoom; at != POSITION_NONE; at = outline->parents[at])
		paint_box(&painter, at, 0, area.width);
	paint_spans(&painter, span_of(&painter, zoom + 1, outline->ends[zoom], 0, area.width,
				      weight(pane->table_widget, zoom)));
}

/* The next or previous box of the same level within the zoom, or the same one. */
static uint32_t neighbour(const struct table_widget *widget, uint32_t zoom, uint32_t from,
			  bool right)
{
	const struct outline *outline = &widget->list.outline;
	const uint32_t first = zoom == POSITION_NONE ? 0 : zoom;
	const uint32_t end = zoom == POSITION_NONE ? outline->count : outline->ends[zoom];

	for (uint32_t at = right ? from + 1 : from - 1; at >= first && at < end;
	     right ? at++ : at--)
		if (outline->depths[at] == outline->depths[from] && weight(widget, at) > 0)
			return at;
	return from;
}

static uint32_t destination(struct pane *pane, struct action_request request)
{
	const struct fold_list *list = &pane->table_widget->list;
	const uint32_t from = fold_list_position(list), zoom = zoomed_box(pane->state, list);

	switch (request.action) {
	case ACTION_UP:
	case ACTION_PAGE_UP:
	case ACTION_SCROLL_UP:
		return list->outline.parents[from] != POSITION_NONE ? list->outline.parents[from]
								    : from;
	case ACTION_DOWN:
	case ACTION_PAGE_DOWN:
	case ACTION_SCROLL_DOWN:
		return from + outline_has_children(&list->outline, from);
	case ACTION_LEFT:
	case ACTION_RIGHT:
		return neighbour(pane->table_widget, zoom, from, request.action == ACTION_RIGHT);
	case ACTION_FIRST:
	case ACTION_COLLAPSE_ALL:
		return 0;
	case ACTION_LAST:
	case ACTION_EXPAND_ALL:
		return from;
	case ACTION_SELECT:
		return request.argument < list->outline.count ? request.argument : from;
	default:
		return POSITION_NONE;
	}
}

static bool act(struct browser *browser, struct pane *pane, struct action_request request)
{
	struct flame *flame = pane->state;
	struct fold_list *list = &pane->table_widget->list;
	const uint32_t from = fold_list_position(list);

	if (from == POSITION_NONE)
		return table_view_act(browser, pane, request);

	const uint32_t to = destination(pane, request), zoom = zoomed_box(flame, list);

	if (to != POSITION_NONE) {
		fold_list_select(list, to);
	} else if (request.action == ACTION_ENTER && zoom != from) {
		fold_list_select(list, from);
		RESERVE(flame->zooms, flame->capacity, flame->count + 1);
		flame->zooms[flame->count++] = list->selected;
	} else if (zoom != POSITION_NONE &&
		   (request.action == ACTION_BACK || request.action == ACTION_ESCAPE)) {
		flame->count--;
	} else {
		return table_view_act(browser, pane, request);
	}
	return true;
}

static bool prepare(struct browser *browser, struct pane *pane)
{
	if (pane->state == NULL)
		pane->state = xcalloc(1, sizeof(struct flame));
	return table_view_prepare(browser, pane);
}

static char *status(const struct pane *pane)
{
	const struct flame *flame = pane->state;

	return xstrdup(flame->count > 0 ? "zoomed" : "");
}

static void release(struct pane *pane)
{
	struct flame *flame = pane->state;

	if (flame != NULL)
		free(flame->zooms);
	free(flame);
}

static const struct view_ops ops = { prepare, draw, act, status, table_view_save, release };

const struct view flame_view = {
	.title = "Flame",
	.ops = &ops,
	.hints = "Enter zoom  Backspace zoom out  arrows move  / find  i details",
	.by = LABEL_TIMER,
	.nested = true,
	.spares_tiny = true,
	.enter = drill_to_subjects,
};
