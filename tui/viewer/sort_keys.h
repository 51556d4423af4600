/* The keys and clicks that choose the order of rows. */
#ifndef VIEWER_SORT_KEYS_H
#define VIEWER_SORT_KEYS_H

#include "tui/viewer/table_view.h"

/* With ACTION_SORT_COLUMN, in place of a column's index. */
#define SORT_COLUMN_NAME COLUMNS_MAX

/* False if the request is not about sorting. */
bool sort_keys_act(struct browser *browser, struct table_widget *widget,
		   struct action_request request);

#endif
