/* The keys and prompts that find and filter rows. */
#ifndef VIEWER_SEARCH_H
#define VIEWER_SEARCH_H

#include "tui/table/table_widget.h"
#include "tui/viewer/browser.h"

extern const struct prompt_ops search_filter_prompt;

/* False if the request is for neither. */
bool search_act(struct browser *browser, struct table_widget *widget,
		struct action_request request);

#endif
