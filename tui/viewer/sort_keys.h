/* The keys and clicks that choose the order of rows. */
#ifndef VIEWER_SORT_KEYS_H
#define VIEWER_SORT_KEYS_H

#include "tui/table/table_widget.h"
#include "tui/viewer/browser.h"

/* False if the request is not about sorting. */
bool sort_keys_act(struct browser *browser, struct table_widget *widget,
		   struct action_request request);

#endif
