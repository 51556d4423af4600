#include "tui/browser/panes.h"

#include "tui/table/table_widget.h"
#include <stdlib.h>
#include <string.h>

/* A row costs about 200 bytes with its outline. The table on the screen is never freed. */
#define BUDGET_ROWS 1500000
#define MAX_PANES 200

static void free_pane(struct pane *pane)
{
	if (pane->view->ops->release != NULL)
		pane->view->ops->release(pane);
	table_widget_free(pane->table_widget);
	free(pane);
}

void panes_free(struct browser *browser)
{
	for (size_t i = 0; i < browser->depth; i++)
		if (browser->stack[i]->view->is_overlay)
			free_pane(browser->stack[i]);
	for (size_t i = 0; i < browser->pane_count; i++)
		free_pane(browser->panes[i]);
	free(browser->panes);
	free(browser->stack);
}

static struct pane *new_pane(const struct view *view, struct drill_path *drill)
{
	struct pane *pane = xmalloc(sizeof(*pane));

	*pane = (struct pane){ .view = view, .drill = drill };
	return pane;
}

static struct pane *take_out(struct browser *browser, size_t index)
{
	struct pane *pane = browser->panes[index];

	browser->pane_count--;
	memmove(&browser->panes[index], &browser->panes[index + 1],
		(browser->pane_count - index) * sizeof(*browser->panes));
	return pane;
}

static struct pane *recall(struct browser *browser, const struct view *view,
			   struct drill_path *drill)
{
	size_t index = 0;

	while (index < browser->pane_count &&
	       (browser->panes[index]->view != view || browser->panes[index]->drill != drill))
		index++;

	struct pane *pane =
		index < browser->pane_count ? take_out(browser, index) : new_pane(view, drill);

	RESERVE(browser->panes, browser->pane_capacity, browser->pane_count + 1);
	browser->panes[browser->pane_count++] = pane;
	return pane;
}

bool panes_prepare(struct browser *browser, struct pane *pane)
{
	if (pane->stamp == browser->stamp)
		return true;
	if (pane->below != NULL && !panes_prepare(browser, pane->below))
		return false;
	if (!pane->view->ops->prepare(browser, pane))
		return false;
	pane->stamp = browser->stamp;
	return true;
}

struct pane *panes_fetch(struct browser *browser, const struct view *view, struct drill_path *drill)
{
	struct pane *pane = recall(browser, view, drill);

	return panes_prepare(browser, pane) ? pane : NULL;
}

static struct pane *open_overlay(struct browser *browser, const struct view *view,
				 struct drill_path *drill)
{
	struct pane *pane = new_pane(view, drill);

	pane->below = browser_pane(browser);
	if (panes_prepare(browser, pane))
		return pane;
	free_pane(pane);
	return NULL;
}

bool panes_push(struct browser *browser, const struct view *view, struct drill_path *drill)
{
	struct pane *pane = view->is_overlay ? open_overlay(browser, view, drill)
					     : panes_fetch(browser, view, drill);

	if (pane == NULL)
		return false;
	RESERVE(browser->stack, browser->stack_capacity, browser->depth + 1);
	browser->stack[browser->depth++] = pane;
	return true;
}

static void drop_top(struct browser *browser)
{
	struct pane *pane = browser->stack[--browser->depth];

	if (pane->view->is_overlay)
		free_pane(pane);
}

bool panes_switch(struct browser *browser, const struct view *view)
{
	struct pane *pane = panes_fetch(browser, view, browser_pane(browser)->drill);

	if (pane == NULL)
		return false;
	while (browser_pane(browser)->view->is_overlay)
		drop_top(browser);
	browser->stack[browser->depth - 1] = pane;
	return true;
}

bool panes_pop(struct browser *browser)
{
	if (browser->depth == 1) {
		const struct pane *only = browser_pane(browser);
		/* A scope from the command line can be left too. */
		struct pane *whole = only->drill != browser->root
					     ? panes_fetch(browser, only->view, browser->root)
					     : NULL;

		if (whole != NULL)
			browser->stack[0] = whole;
		return whole != NULL;
	}

	struct pane *next = browser->stack[browser->depth - 2];

	if (!next->view->is_overlay)
		recall(browser, next->view, next->drill);
	if (!panes_prepare(browser, next))
		return false;
	drop_top(browser);
	return true;
}

static bool is_shown(const struct browser *browser, const struct pane *pane)
{
	const struct pane *shown = browser_pane(browser);

	while (shown != NULL && shown != pane)
		shown = shown->below;
	return shown != NULL;
}

static bool is_stacked(const struct browser *browser, const struct pane *pane)
{
	for (size_t i = 0; i < browser->depth; i++)
		if (browser->stack[i] == pane)
			return true;
	return false;
}

static void unload(const struct browser *browser, struct pane *pane)
{
	if (pane->table_widget == NULL || is_shown(browser, pane))
		return;
	table_widget_unload(pane->table_widget);
	pane->stamp = 0;
}

static void unload_down_to(struct browser *browser, size_t rows, bool spare_way_back)
{
	for (size_t next = 0; query_cache_size(&browser->cache) > rows;) {
		if (query_cache_drop_one(&browser->cache))
			continue;
		if (next == browser->pane_count)
			break;

		struct pane *pane = browser->panes[next++];

		if (!spare_way_back || !is_stacked(browser, pane))
			unload(browser, pane);
	}
}

void panes_trim(struct browser *browser)
{
	for (size_t i = 0; i < browser->pane_count && browser->pane_count > MAX_PANES;) {
		if (is_stacked(browser, browser->panes[i]))
			i++;
		else
			free_pane(take_out(browser, i));
	}
	unload_down_to(browser, BUDGET_ROWS, false);
}

void panes_make_room(struct browser *browser)
{
	unload_down_to(browser, BUDGET_ROWS / 3, true);
}

/* Frees all that was computed from earlier generations of the traces and is not on the screen. */
static void drop_stale(struct browser *browser)
{
	for (size_t i = 0; i < browser->pane_count; i++)
		unload(browser, browser->panes[i]);
	query_cache_drop_stale(&browser->cache, browser_dataset(browser, browser->root).generation);
}

static bool say_error(struct browser *browser, char *error)
{
	if (error != NULL)
		browser_say(browser, "%s", error);
	free(error);
	return false;
}

bool panes_apply_settings(struct browser *browser, const struct view_settings *settings)
{
	const struct view_settings before = browser->settings;
	char *error = NULL;

	if (!traces_load(browser->traces, &settings->compare_mode,
			 browser_progress(browser, "Reading"), &error))
		return say_error(browser, error);
	browser->settings = *settings;
	browser->stamp++;
	if (panes_prepare(browser, browser_pane(browser)))
		return true;
	browser->settings = before;
	browser->stamp++;
	return false;
}

bool panes_reload(struct browser *browser)
{
	char *error = NULL;

	if (!traces_reload(browser->traces, browser_progress(browser, "Reading"), &error))
		return say_error(browser, error);
	browser->stamp++;
	drop_stale(browser);

	const bool prepared = panes_prepare(browser, browser_pane(browser));

	drop_stale(browser);
	return prepared;
}

void panes_toggle_overlay(struct browser *browser, const struct view *view)
{
	if (browser_pane(browser)->view == view)
		panes_pop(browser);
	else
		panes_push(browser, view, browser_pane(browser)->drill);
}
