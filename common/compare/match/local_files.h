/* Matches the files that tell static functions, and headers of one name, apart. */
#ifndef MATCH_LOCAL_FILES_H
#define MATCH_LOCAL_FILES_H

#include "common/compare/match/candidates.h"

/*
 * Gives one name to a file that the sides have in different directories. If one side knows no such
 * files, as with an imported trace, the labels of the other side lose theirs.
 */
void local_files_join(struct candidates *subjects);

#endif
