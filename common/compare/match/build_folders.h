#ifndef MATCH_BUILD_FOLDERS_H
#define MATCH_BUILD_FOLDERS_H

#include "common/compare/match/candidates.h"

/*
 * Joins units or headers that lie in different build folders: two unmatched paths that alone share
 * their last components, where neither side uses the folder that begins the other's.
 */
void build_folders_join(struct candidates *candidates);

#endif
