/*
 * Units added up by directory. A directory is named by its path as the units' names give it, with
 * no final slash. Units whose names have none are in ".", which holds no other directory.
 */
#ifndef QUERY_DIRECTORIES_H
#define QUERY_DIRECTORIES_H

#include "common/query/rows.h"

/* Is the unit in the directory, or in one below it? */
bool directories_hold(const char *directory, const char *unit);

/*
 * Frees rows of units, whose runs are not yet averaged, and returns those of their directories. A
 * directory's self figures are those of the units directly in it.
 */
struct rows *directories_add_up(struct rows *units, bool nested);

#endif
