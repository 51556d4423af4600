/* Finding, in a view that is a plain list and not a table. */
#ifndef BROWSER_LIST_SEARCH_H
#define BROWSER_LIST_SEARCH_H

#include "tui/browser/browser.h"
#include "tui/table/pattern.h"

struct searched_list {
	size_t count, selected;
	/* Selects the item if it matches, and says whether it did. */
	bool (*select_match)(struct pane *pane, size_t item, struct pattern *pattern);
};

/* Returns false if the request is not one of those that find. */
bool list_search_act(struct browser *browser, struct action_request request,
		     struct searched_list list);

#endif
