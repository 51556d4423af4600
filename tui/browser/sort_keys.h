/* The keys and clicks that choose the order of rows. */
#ifndef BROWSER_SORT_KEYS_H
#define BROWSER_SORT_KEYS_H

#include "tui/browser/browser.h"
#include "tui/table/table_widget.h"

/* False if the request is not about sorting. */
bool sort_keys_act(struct browser *browser, struct table_widget *widget,
		   struct action_request request);

#endif
