/* Looks at the files of the Clangs that a build is likely to run. It runs none of them. */
#ifndef RECORD_FIND_CLANG_H
#define RECORD_FIND_CLANG_H

#include <stdbool.h>

struct found_clangs {
	bool has_old;	       /* one is older than 14 */
	char *without_plugins; /* the path of one that cannot load the hook, to be freed; or NULL */
};

/* Those on $PATH, and those that the command, $CC, $CXX or a CMakeCache.txt names. */
struct found_clangs find_clang_likely(char *const *argv);

#endif
