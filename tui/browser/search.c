#include "tui/browser/search.h"

#include <string.h>

#include "tui/browser/panes.h"

#define NO_MATCH "no match "

/* Searches from `step` entries past the selection. False if cancelled. */
static bool seek(struct browser *browser, struct table_widget *widget, int step, size_t *found)
{
	const struct outline *outline = &widget->list.outline;
	const size_t start =
		(size_t)((int64_t)fold_list_position(&widget->list) + outline->count + step);
	const struct pattern_search search = { .table = table_widget_table(widget),
					       .rows = outline->rows,
					       .count = outline->count,
					       .start = outline->count > 0 ? start % outline->count
									   : 0,
					       .backward = step < 0 };

	return pattern_find(browser->search_pattern, &search,
			    browser_progress(browser, "Searching"), found);
}

static bool find_as_typed(void *context, const char *text)
{
	struct browser *browser = context;
	struct table_widget *widget = browser_pane(browser)->table_widget;
	size_t found = PATTERN_NO_MATCH;

	fold_list_unpeek(&widget->list);
	pattern_free(browser->search_pattern);
	browser->search_pattern = pattern_new(text);
	if (browser->search_pattern != NULL && !seek(browser, widget, 0, &found))
		return false;
	if (found != PATTERN_NO_MATCH)
		fold_list_peek(&widget->list, (uint32_t)found);
	browser->prompt.echo = found == PATTERN_NO_MATCH && *text != '\0' ? NO_MATCH : NULL;
	return true;
}

static void accept_find(void *context, const char *text)
{
	struct browser *browser = context;

	if ((!browser->prompt.changed || find_as_typed(browser, text)) &&
	    browser->prompt.echo != NULL)
		browser_say(browser, "Nothing matches %s", text);
}

static void abandon_find(void *browser)
{
	fold_list_unpeek(&browser_pane(browser)->table_widget->list);
}

static const struct prompt_ops find_prompt = {
	.label = " find: ", .change = find_as_typed, .accept = accept_find, .abandon = abandon_find
};

static void find_again(struct browser *browser, struct table_widget *widget, int step)
{
	const uint32_t from = fold_list_position(&widget->list);
	size_t found = PATTERN_NO_MATCH;

	if (browser->search_pattern == NULL) {
		browser_say(browser, "Nothing to find again; / starts a search");
		return;
	}
	if (!seek(browser, widget, step, &found))
		return;
	if (found == PATTERN_NO_MATCH) {
		browser_say(browser, "Nothing matches %s", pattern_text(browser->search_pattern));
		return;
	}
	fold_list_select(&widget->list, (uint32_t)found);
	if (found == from)
		browser_say(browser, "This is the only match");
	else if ((found < from) == (step > 0))
		browser_say(browser, "Continued from the %s", step > 0 ? "top" : "bottom");
}

/* An empty text ends the filter. If cancelled, returns false and keeps the old one. */
static bool set_filter(struct browser *browser, struct pane *pane, const char *text)
{
	struct table_widget *widget = pane->table_widget;
	struct pattern *before = widget->filter;

	if (strcmp(text, before != NULL ? pattern_text(before) : "") == 0)
		return true;
	widget->filter = pattern_new(text);
	widget->filter_changed = true;
	fold_list_forget_filtered_folds(&widget->list);
	pane->stamp = 0;

	const bool done = panes_prepare(browser, pane);

	pattern_free(done ? before : widget->filter);
	if (!done)
		widget->filter = before;
	widget->filter_changed = false;
	return done;
}

static bool filter_as_typed(void *context, const char *text)
{
	struct browser *browser = context;
	struct pane *pane = browser_pane(browser);

	if (!set_filter(browser, pane, text))
		return false;
	browser->prompt.echo =
		*text != '\0' && pane->table_widget->match_count == 0 ? NO_MATCH : NULL;
	return true;
}

static void accept_filter(void *browser, const char *text)
{
	filter_as_typed(browser, text);
}

static void abandon_filter(void *browser)
{
	filter_as_typed(browser, "");
}

const struct prompt_ops search_filter_prompt = { .label = " filter: ",
						 .change = filter_as_typed,
						 .accept = accept_filter,
						 .abandon = abandon_filter };

bool search_act(struct browser *browser, struct table_widget *widget, struct action_request request)
{
	if (request.action == ACTION_FIND) {
		fold_list_begin_peek(&widget->list);
		prompt_open(&browser->prompt, &find_prompt, "");
	} else if (request.action == ACTION_FILTER) {
		prompt_open(&browser->prompt, &search_filter_prompt,
			    widget->filter != NULL ? pattern_text(widget->filter) : "");
	} else if (request.action == ACTION_FIND_NEXT || request.action == ACTION_FIND_PREVIOUS) {
		find_again(browser, widget, request.action == ACTION_FIND_NEXT ? 1 : -1);
	} else if (request.action == ACTION_ESCAPE && widget->filter != NULL) {
		set_filter(browser, browser_pane(browser), "");
	} else {
		return false;
	}
	return true;
}
