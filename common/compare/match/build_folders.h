/* Matches the paths of two builds that were made in different directories. */
#ifndef MATCH_BUILD_FOLDERS_H
#define MATCH_BUILD_FOLDERS_H

#include "common/compare/match/candidates.h"

/*
 * Joins two unmatched paths if no other has the same last components, as with old/src/a.c and
 * new/src/a.c. The directories before those components must each be used by one side only.
 */
void build_folders_join(struct candidates *candidates);

#endif
