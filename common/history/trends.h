/* Finds the levels of a series' total and rows, and tells real changes from a slow machine. */
#ifndef HISTORY_TRENDS_H
#define HISTORY_TRENDS_H

#include "common/history/series.h"

/* Fills in the `levels` of the total and of each row. False if cancelled. */
bool trends_find(struct series *series, const struct progress *progress);

#endif
