#include "tui/browser/list_search.h"

/* The argument of an ACTION_FIND_NEXT that tries the selection first. */
#define FROM_SELECTION 1

static void accept_find(void *context, const char *text)
{
	struct browser *browser = context;
	struct pane *pane = browser_pane(browser);

	pattern_free(browser->search_pattern);
	browser->search_pattern = pattern_new(text);
	if (browser->search_pattern != NULL)
		pane->view->ops->act(browser, pane,
				     (struct action_request){ ACTION_FIND_NEXT, FROM_SELECTION });
}

static const struct prompt_ops find_prompt = { .label = " find: ", .accept = accept_find };

static void find(struct browser *browser, struct action_request request, struct searched_list list)
{
	const size_t skip = request.argument != FROM_SELECTION;

	for (size_t step = skip; step < list.count + skip; step++) {
		const size_t ahead = request.action == ACTION_FIND_NEXT ? step : list.count - step;

		if (list.select_match(browser_pane(browser), (list.selected + ahead) % list.count,
				      browser->search_pattern))
			return;
	}
	browser_say(browser, "Nothing matches %s", pattern_text(browser->search_pattern));
}

bool list_search_act(struct browser *browser, struct action_request request,
		     struct searched_list list)
{
	if (request.action == ACTION_FIND)
		prompt_open(&browser->prompt, &find_prompt, "");
	else if (request.action != ACTION_FIND_NEXT && request.action != ACTION_FIND_PREVIOUS)
		return false;
	else if (browser->search_pattern == NULL)
		browser_say(browser, "Nothing to find again; / starts a search");
	else
		find(browser, request, list);
	return true;
}
