/* The keys and prompts that find and filter rows. */
#ifndef BROWSER_SEARCH_H
#define BROWSER_SEARCH_H

#include "tui/browser/browser.h"
#include "tui/table/table_widget.h"

extern const struct prompt_ops search_filter_prompt;

/* False if the request is for neither. */
bool search_act(struct browser *browser, struct table_widget *widget,
		struct action_request request);

#endif
