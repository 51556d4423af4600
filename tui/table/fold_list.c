#include "tui/table/fold_list.h"

#include <stdlib.h>

#include "common/base/alloc.h"

void fold_list_unload(struct fold_list *list)
{
	outline_free(&list->outline);
	free(list->lines);
	list->lines = NULL;
	list->scroll.count = 0;
	list->peek.unfolded_count = 0;
}

void fold_list_free(struct fold_list *list)
{
	fold_list_unload(list);
	free(list->peek.unfolded);
	map_free(&list->folds.open);
	map_free(&list->filtered_folds.open);
}

static struct folds *folds_of(struct fold_list *list)
{
	return list->filtered ? &list->filtered_folds : &list->folds;
}

void fold_list_forget_filtered_folds(struct fold_list *list)
{
	map_free(&list->filtered_folds.open);
	list->filtered_folds = (struct folds){ 0 };
}

static bool is_open(const struct fold_list *list, uint32_t position)
{
	return list->outline.flags[position] & VISIBILITY_OPEN;
}

static void set_open(struct fold_list *list, uint32_t position, bool open)
{
	list->outline.flags[position] &= (uint8_t)~VISIBILITY_OPEN;
	list->outline.flags[position] |= open ? VISIBILITY_OPEN : 0;
	map_put(&folds_of(list)->open, list->outline.identities[position], open);
}

/* Default folds are remembered too, so that they do not change as a followed trace grows. */
static void restore_folds(struct fold_list *list)
{
	const struct folds *folds = folds_of(list);

	for (uint32_t position = 0; position < list->outline.count; position++) {
		if (!outline_has_children(&list->outline, position))
			continue;

		const uint32_t known = map_get(&folds->open, list->outline.identities[position]);

		set_open(list, position,
			 known != MAP_MISSING		  ? known
			 : folds->others == FOLDS_DEFAULT ? is_open(list, position)
							  : folds->others == FOLDS_ALL_OPEN);
	}
}

static void lay_lines(struct fold_list *list)
{
	const uint8_t *flags = list->outline.flags;
	const uint32_t *ends = list->outline.ends, end = list->outline.count;
	uint32_t *lines = list->lines;
	size_t count = 0;

	for (uint32_t position = 0; position < end;) {
		lines[count++] = position;
		if (__builtin_expect(flags[position] & VISIBILITY_OPEN, VISIBILITY_OPEN))
			position++;
		else
			position = ends[position];
	}
	list->scroll.count = count;
}

/* The line of the position, or of the folded entry that hides it. */
static size_t line_of(const struct fold_list *list, uint32_t position)
{
	size_t low = 0, high = list->scroll.count;

	while (high - low > 1) {
		const size_t middle = low + (high - low) / 2;

		if (list->lines[middle] <= position)
			low = middle;
		else
			high = middle;
	}
	return low;
}

uint32_t fold_list_position(const struct fold_list *list)
{
	return list->scroll.count > 0 ? list->lines[list->scroll.cursor] : POSITION_NONE;
}

uint32_t fold_list_row(const struct fold_list *list)
{
	const uint32_t position = fold_list_position(list);

	if (position == POSITION_NONE || outline_small_rows(&list->outline, position) != NULL)
		return ROW_NONE;
	return list->outline.rows[position];
}

static void note_selection(struct fold_list *list)
{
	if (list->scroll.count == 0)
		return;
	list->selected = list->outline.identities[fold_list_position(list)];
	list->moved = true;
}

/* Keeps the selection at its height on the screen, unless it fits on the first screen. */
static void put_cursor_level(struct fold_list *list, size_t line)
{
	struct scroll *scroll = &list->scroll;
	const size_t height = scroll->cursor - scroll->top;

	scroll->top =
		line < height || (scroll->top == 0 && line < scroll->height) ? 0 : line - height;
	scroll->cursor = line;
}

static void reveal(struct fold_list *list, uint32_t position)
{
	bool changed = false;

	while ((position = list->outline.parents[position]) != POSITION_NONE) {
		if (!is_open(list, position)) {
			set_open(list, position, true);
			changed = true;
		}
	}
	if (changed)
		lay_lines(list);
}

static bool pushes_heavy_off(const struct fold_list *list)
{
	for (size_t line = list->scroll.height; line < list->scroll.count; line++)
		if (list->outline.flags[list->lines[line]] & VISIBILITY_HEAVY)
			return true;
	return false;
}

/* Chooses the first folds: a branch stays folded if it would push a heavy row off the screen. */
static void fit_overview(struct fold_list *list)
{
	struct outline *outline = &list->outline;
	bool *wanted = xcalloc(outline->count, sizeof(*wanted));

	for (uint32_t at = 0; at < outline->count; at++) {
		wanted[at] = outline_has_children(outline, at) && is_open(list, at) &&
			     outline->flags[at] & VISIBILITY_HEAVY;
		if (wanted[at])
			outline->flags[at] &= (uint8_t)~VISIBILITY_OPEN;
	}
	for (uint32_t depth = 0; depth < list->scroll.height; depth++) {
		for (uint32_t at = 0; at < outline->count;
		     at = is_open(list, at) ? at + 1 : outline->ends[at]) {
			if (!wanted[at] || outline->depths[at] != depth)
				continue;
			outline->flags[at] |= VISIBILITY_OPEN;
			lay_lines(list);
			if (pushes_heavy_off(list))
				outline->flags[at] &= (uint8_t)~VISIBILITY_OPEN;
		}
	}
	free(wanted);
}

void fold_list_show(struct fold_list *list, struct outline outline, bool filtered)
{
	const uint32_t position =
		list->moved ? outline_find_identity(&outline, list->selected) : POSITION_NONE;

	fold_list_unload(list);
	list->outline = outline;
	list->filtered = filtered;
	list->lines = xcalloc(outline.count, sizeof(*list->lines));
	if (outline.count > 0 && outline.flags[0] & VISIBILITY_HEAVY &&
	    folds_of(list)->open.count == 0)
		fit_overview(list);
	restore_folds(list);
	lay_lines(list);
	if (position != POSITION_NONE) {
		reveal(list, position);
		put_cursor_level(list, line_of(list, position));
	}
	scroll_fit(&list->scroll, list->scroll.height);
}

void fold_list_select(struct fold_list *list, uint32_t position)
{
	struct scroll *scroll = &list->scroll;

	reveal(list, position);
	scroll->cursor = line_of(list, position);
	/* An entry that was off the screen is centred, so that its neighbours show. */
	if (scroll->cursor < scroll->top || scroll->cursor >= scroll->top + scroll->height)
		scroll->top = scroll->cursor > scroll->height / 2
				      ? scroll->cursor - scroll->height / 2
				      : 0;
	note_selection(list);
}

void fold_list_begin_peek(struct fold_list *list)
{
	list->peek.scroll = list->scroll;
	list->peek.moved = list->moved;
	list->peek.selected = list->selected;
	list->peek.unfolded_count = 0;
}

void fold_list_peek(struct fold_list *list, uint32_t position)
{
	struct peek *peek = &list->peek;

	for (uint32_t at = position; (at = list->outline.parents[at]) != POSITION_NONE;) {
		RESERVE(peek->unfolded, peek->unfolded_capacity, peek->unfolded_count + 1);
		if (!is_open(list, at))
			peek->unfolded[peek->unfolded_count++] = at;
	}
	fold_list_select(list, position);
}

void fold_list_unpeek(struct fold_list *list)
{
	struct peek *peek = &list->peek;

	for (size_t i = 0; i < peek->unfolded_count; i++)
		set_open(list, peek->unfolded[i], false);
	if (peek->unfolded_count > 0)
		lay_lines(list);
	peek->unfolded_count = 0;
	list->scroll.cursor = peek->scroll.cursor;
	list->scroll.top = peek->scroll.top;
	list->moved = peek->moved;
	list->selected = peek->selected;
	scroll_fit(&list->scroll, list->scroll.height);
}

/* Also scrolls to show the unfolded children, as far as the selection stays on the screen. */
static void toggle(struct fold_list *list, uint32_t position)
{
	struct scroll *scroll = &list->scroll;

	if (!outline_has_children(&list->outline, position))
		return;
	set_open(list, position, !is_open(list, position));
	lay_lines(list);

	const size_t end = line_of(list, list->outline.ends[position] - 1) + 1;

	if (end > scroll->top + scroll->height)
		scroll->top = end - scroll->height;
}

static void fold_all(struct fold_list *list, bool open)
{
	const uint32_t position = fold_list_position(list);
	struct folds *folds = folds_of(list);

	map_clear(&folds->open);
	folds->others = open ? FOLDS_ALL_OPEN : FOLDS_ALL_CLOSED;
	restore_folds(list);
	lay_lines(list);
	put_cursor_level(list, line_of(list, position));
}

static void go_left(struct fold_list *list, uint32_t position)
{
	if (outline_has_children(&list->outline, position) && is_open(list, position))
		toggle(list, position);
	else if (list->outline.parents[position] != POSITION_NONE)
		list->scroll.cursor = line_of(list, list->outline.parents[position]);
}

static void go_right(struct fold_list *list, uint32_t position)
{
	if (!is_open(list, position))
		toggle(list, position);
	else if (outline_has_children(&list->outline, position))
		list->scroll.cursor++;
}

static void click(struct fold_list *list, struct action_request request)
{
	if (request.argument >= list->scroll.count)
		return;
	list->scroll.cursor = request.argument;
	if (request.action == ACTION_TOGGLE)
		toggle(list, fold_list_position(list));
}

bool fold_list_act(struct fold_list *list, struct action_request request)
{
	const enum action action = request.action;

	if (list->scroll.count == 0)
		return scroll_act(&list->scroll, action);
	if (action == ACTION_LEFT)
		go_left(list, fold_list_position(list));
	else if (action == ACTION_RIGHT)
		go_right(list, fold_list_position(list));
	else if (action == ACTION_EXPAND_ALL || action == ACTION_COLLAPSE_ALL)
		fold_all(list, action == ACTION_EXPAND_ALL);
	else if (action == ACTION_SELECT || action == ACTION_TOGGLE)
		click(list, request);
	else if (!scroll_act(&list->scroll, action))
		return false;
	scroll_fit(&list->scroll, list->scroll.height);
	note_selection(list);
	list->moved = action != ACTION_FIRST;
	return true;
}
