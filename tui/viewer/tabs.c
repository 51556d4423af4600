#include "tui/viewer/tabs.h"

#include <stdlib.h>
#include <string.h>

#include "tui/text/describe.h"
#include "tui/viewer/panes.h"
#include "tui/views/views.h"

static const struct view *const tabs[] = {
	&tree_view,    &timers_view,	&functions_view, &units_view, &flame_view,
	&headers_view, &templates_view, &groups_view,	 &files_view,
};

#define TAB_COUNT ((uint32_t)COUNT_OF(tabs))
/* These keep their digits in every trace. The others that are offered are numbered on from there.
 */
#define FIXED_TABS 5

const struct view *tabs_view_of(const struct query *query)
{
	for (uint32_t i = 0; i < TAB_COUNT; i++)
		if (tabs[i]->by == query->by && tabs[i]->nested == query->nested)
			return tabs[i];
	return query->nested ? callers_view(query->by) : &tree_view;
}

static bool is_offered(const struct browser *browser, const struct view *view)
{
	const struct pane *pane = browser_pane(browser);
	const struct dataset dataset = browser_dataset(browser, pane->drill);

	if (view == pane->view || view->by == LABEL_TIMER || view->by == LABEL_UNIT)
		return true;
	if (view->by == LABEL_FILE)
		return dataset.comparison == NULL && dataset.counts[SIDE_A].several_files;
	return dataset_has(&dataset, view->by);
}

static bool is_shown(const struct browser *browser, uint32_t index)
{
	return index < FIXED_TABS || is_offered(browser, tabs[index]);
}

/* From 0. */
static uint32_t number_of(const struct browser *browser, uint32_t index)
{
	uint32_t number = 0;

	while (index-- > 0)
		number += is_shown(browser, index);
	return number;
}

/* The tab of the table on the screen, or of the last one that led to it. */
static uint32_t current_tab(const struct browser *browser)
{
	for (size_t depth = browser->depth; depth-- > 0;)
		for (uint32_t i = 0; i < TAB_COUNT; i++)
			if (browser->stack[depth]->view == tabs[i])
				return i;
	return 0;
}

void tabs_act(struct browser *browser, struct action_request request)
{
	uint32_t index = 0;

	if (request.action == ACTION_TAB) {
		while (index < TAB_COUNT &&
		       !(is_shown(browser, index) && number_of(browser, index) == request.argument))
			index++;
	} else {
		index = current_tab(browser);
		do
			index = (index + (request.action == ACTION_NEXT_TAB ? 1 : TAB_COUNT - 1)) %
				TAB_COUNT;
		while (!is_offered(browser, tabs[index]));
	}
	if (index == TAB_COUNT)
		browser_say(browser, "This trace has no view %u", (unsigned)request.argument + 1);
	else if (is_offered(browser, tabs[index]))
		panes_switch(browser, tabs[index]);
	else
		browser_say(browser, "No %s was recorded", describe_kind(tabs[index]->by));
}

/* How short the titles of the other tabs are, and how far apart. */
struct tab_spacing {
	int letters, gap;
};

static const struct tab_spacing squeezes[] = { { 16, 2 }, { 16, 1 }, { 6, 1 }, { 4, 1 }, { 0, 1 } };

static char *caption(const struct browser *browser, uint32_t index, struct tab_spacing squeeze)
{
	const int letters = tabs[index] == browser_pane(browser)->view ? 16 : squeeze.letters;

	return xasprintf("%u%s%.*s", (unsigned)number_of(browser, index) + 1,
			 letters > 0 ? " " : "", letters, tabs[index]->title);
}

static int width_at(const struct browser *browser, struct tab_spacing squeeze)
{
	int width = 1 - squeeze.gap;

	for (uint32_t i = 0; i < TAB_COUNT; i++) {
		char *text = caption(browser, i, squeeze);

		if (is_shown(browser, i))
			width += (int)strlen(text) + squeeze.gap;
		free(text);
	}
	return width;
}

void tabs_draw(const struct browser *browser, struct pen *pen)
{
	const struct tab_spacing *squeeze = squeezes;

	while (squeeze->letters > 0 && width_at(browser, *squeeze) > pen_room(pen))
		squeeze++;
	for (uint32_t i = 0; i < TAB_COUNT; i++) {
		if (!is_shown(browser, i))
			continue;
		pen_space(pen, STYLE_PLAIN, i == 0 ? 1 : squeeze->gap);

		const int x = pen->x;

		pen_take(pen,
			 tabs[i] == browser_pane(browser)->view ? STYLE_CURRENT
			 : is_offered(browser, tabs[i])		? STYLE_PLAIN
								: STYLE_FAINT,
			 caption(browser, i, *squeeze));
		canvas_add_zone(pen->canvas, (struct area){ x, pen->y, pen->x - x, 1 },
				(struct action_request){ ACTION_TAB, number_of(browser, i) });
	}
}
