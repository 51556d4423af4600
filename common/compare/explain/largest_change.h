/* Follows the largest change down a tree, one level at a time. */
#ifndef EXPLAIN_LARGEST_CHANGE_H
#define EXPLAIN_LARGEST_CHANGE_H

#include "common/query/table.h"

/*
 * The child of `row` that holds most of its change. TABLE_TOTAL asks among the rows at the top.
 * ROW_NONE if nothing changed below the row, or if its own change is larger.
 */
uint32_t largest_change_child(const struct table *table, uint32_t row, struct measure measure);

#endif
