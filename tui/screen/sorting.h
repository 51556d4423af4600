/* The keys and clicks that choose the order of rows. */
#ifndef SCREEN_SORTING_H
#define SCREEN_SORTING_H

#include "tui/screen/listing.h"

/* With ACTION_SORT_COLUMN, in place of a column's index. */
#define SORT_COLUMN_NAME COLUMNS_MAX

/* False if the request is not about sorting. */
bool sorting_act(struct browser *browser, struct listing *listing, struct request request);

#endif
