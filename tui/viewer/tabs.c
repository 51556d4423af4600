#include "tui/viewer/tabs.h"

#include <stdlib.h>

#include "tui/browser/panes.h"

#define GAP 2
/* A taller screen may spend a second line on them. */
#define HEIGHT_FOR_ONE_LINE 19

/* The index of the view's tab, or the number of tabs if it has none. */
static uint32_t index_of(const struct view_set *views, const struct view *view)
{
	uint32_t index = 0;

	while (index < views->tab_count && views->tabs[index].view != view)
		index++;
	return index;
}

bool tabs_include(const struct browser *browser, const struct view *view)
{
	return index_of(browser->views, view) < browser->views->tab_count;
}

static bool applies(const struct browser *browser, uint32_t index)
{
	const struct view *view = browser->views->tabs[index].view;
	const struct pane *pane = browser_pane(browser);
	const struct dataset dataset = browser_dataset(browser, pane->drill);

	return view == pane->view || view->applies == NULL || view->applies(view, &dataset);
}

/* The tab of the pane on the screen, or of the last pane that led to it. */
static uint32_t current_tab(const struct browser *browser)
{
	for (size_t depth = browser->depth; depth-- > 0;)
		if (tabs_include(browser, browser->stack[depth]->view))
			return index_of(browser->views, browser->stack[depth]->view);
	return 0;
}

static void open_tab(struct browser *browser, uint32_t index)
{
	const struct view_tab *tab = &browser->views->tabs[index];

	if (applies(browser, index))
		panes_switch(browser, tab->view);
	else if (tab->why_not != NULL)
		browser_say(browser, "%s", tab->why_not);
}

static void open_by_key(struct browser *browser, int key)
{
	for (uint32_t i = 0; i < browser->views->tab_count; i++)
		if (browser->views->tabs[i].key == key)
			open_tab(browser, i);
}

/* The first tab always applies, so this ends. */
static void open_neighbour(struct browser *browser, bool next)
{
	const uint32_t count = browser->views->tab_count;
	uint32_t index = current_tab(browser);

	do
		index = (index + (next ? 1 : count - 1)) % count;
	while (!applies(browser, index));
	open_tab(browser, index);
}

bool tabs_act(struct browser *browser, struct action_request request)
{
	if (request.action == ACTION_TAB)
		open_by_key(browser, (int)request.argument);
	else if (request.action == ACTION_SELECT_TAB)
		open_tab(browser, request.argument);
	else if (request.action == ACTION_NEXT_TAB || request.action == ACTION_PREVIOUS_TAB)
		open_neighbour(browser, request.action == ACTION_NEXT_TAB);
	else
		return false;
	return true;
}

static char *caption_of(const struct view_tab *tab)
{
	return xasprintf("%c %s", tab->key, tab->view->title);
}

/* The first tab that no longer fits on a line that begins with `first`. */
static uint32_t end_of_line(const struct browser *browser, uint32_t first, int room)
{
	uint32_t end = first;

	for (room += GAP - 1; end < browser->views->tab_count; end++) {
		char *caption = caption_of(&browser->views->tabs[end]);

		room -= applies(browser, end) ? pen_text_width(caption) + GAP : 0;
		free(caption);
		if (room < 0 && end > first)
			break;
	}
	return end;
}

static void draw_line(const struct browser *browser, struct pen *pen, uint32_t first, uint32_t end)
{
	int gap = 1;

	for (uint32_t i = first; i < end; i++) {
		if (!applies(browser, i))
			continue;
		pen_space(pen, STYLE_PLAIN, gap);
		gap = GAP;

		const int x = pen->x;

		pen_take(pen, i == current_tab(browser) ? STYLE_CURRENT : STYLE_PLAIN,
			 caption_of(&browser->views->tabs[i]));
		canvas_add_zone(pen->canvas, (struct area){ x, pen->y, pen->x - x, 1 },
				(struct action_request){ ACTION_SELECT_TAB, i });
	}
}

void tabs_draw(const struct browser *browser, struct pen *pen)
{
	const bool two_lines = pen->canvas->height > HEIGHT_FOR_ONE_LINE;
	const struct pen start = *pen;
	const int room = pen_room(pen);
	uint32_t first = 0, middle = 0, end = 0;

	while (end <= current_tab(browser)) {
		first = end;
		middle = end_of_line(browser, first, room);
		end = two_lines ? end_of_line(browser, middle, room) : middle;
	}
	draw_line(browser, pen, first, middle);
	if (middle < end) {
		*pen = start;
		pen->y++;
		draw_line(browser, pen, middle, end);
	}
}
