#ifndef RECORD_GIT_COMMIT_H
#define RECORD_GIT_COMMIT_H

#include <stddef.h>

/*
 * The commit that is checked out where these sources are, or else in `directory`; empty if there is
 * none. The paths are absolute or NULL. The caller frees the result.
 */
char *git_commit_of(char *const *sources, size_t count, const char *directory);

#endif
