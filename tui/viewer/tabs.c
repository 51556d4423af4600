#include "tui/viewer/tabs.h"

#include "tui/viewer/panes.h"
#include <stdio.h>

#define WHOLE_TITLE 16
/* A tab with no digit keeps this many letters, however little room there is. */
#define LEAST_LETTERS 2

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

static bool is_shown(const struct browser *browser, uint32_t index)
{
	return browser->views->tabs[index].why_not != NULL || applies(browser, index);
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

static void open_by_digit(struct browser *browser, int digit)
{
	for (uint32_t i = 0; i < browser->views->tab_count; i++) {
		if (browser->views->tabs[i].digit == digit && is_shown(browser, i)) {
			open_tab(browser, i);
			return;
		}
	}
	browser_say(browser, "This trace has no view %c", digit);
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
		open_by_digit(browser, '1' + (int)request.argument);
	else if (request.action == ACTION_SELECT_TAB)
		open_tab(browser, request.argument);
	else if (request.action == ACTION_NEXT_TAB || request.action == ACTION_PREVIOUS_TAB)
		open_neighbour(browser, request.action == ACTION_NEXT_TAB);
	else
		return false;
	return true;
}

/* Where room is short, the last tabs give up their titles first, as they are the least used. */
struct tab_spacing {
	uint32_t titled; /* the tabs before this index, and the open one, have their titles */
	int gap;	 /* columns between tabs */
};

struct tab_caption {
	char text[WHOLE_TITLE + sizeof("1 ")];
};

static struct tab_caption caption_of(const struct browser *browser, uint32_t index,
				     struct tab_spacing spacing)
{
	const struct view_tab *tab = &browser->views->tabs[index];
	const int letters = tab->view == browser_pane(browser)->view || index < spacing.titled
				    ? WHOLE_TITLE
				    : 0;
	struct tab_caption caption;

	if (tab->digit == 0)
		snprintf(caption.text, sizeof(caption.text), "%.*s",
			 letters > 0 ? letters : LEAST_LETTERS, tab->view->title);
	else
		snprintf(caption.text, sizeof(caption.text), "%c%s%.*s", tab->digit,
			 letters > 0 ? " " : "", letters, tab->view->title);
	return caption;
}

/* Do the tabs from `first` up to, but not including, `end` fit? */
static bool fit(const struct browser *browser, const struct pen *pen, struct tab_spacing spacing,
		uint32_t first, uint32_t end)
{
	int width = 1 - spacing.gap;

	for (uint32_t i = first; i < end; i++)
		if (is_shown(browser, i))
			width += pen_text_width(caption_of(browser, i, spacing).text) + spacing.gap;
	return width <= pen_room(pen);
}

void tabs_draw(const struct browser *browser, struct pen *pen)
{
	const uint32_t count = browser->views->tab_count, current = current_tab(browser);
	struct tab_spacing spacing = { count, 2 };
	uint32_t first = 0;

	if (!fit(browser, pen, spacing, 0, count))
		spacing.gap = 1;
	while (spacing.titled > 0 && !fit(browser, pen, spacing, 0, count))
		spacing.titled--;
	while (first < current && !fit(browser, pen, spacing, first, current + 1))
		first++;
	for (uint32_t i = first; i < count; i++) {
		if (!is_shown(browser, i))
			continue;
		pen_space(pen, STYLE_PLAIN, i == first ? 1 : spacing.gap);

		const int x = pen->x;
		const enum style style = applies(browser, i) ? STYLE_PLAIN : STYLE_FAINT;

		pen_write(pen, i == current ? STYLE_CURRENT : style,
			  caption_of(browser, i, spacing).text);
		canvas_add_zone(pen->canvas, (struct area){ x, pen->y, pen->x - x, 1 },
				(struct action_request){ ACTION_SELECT_TAB, i });
	}
}
