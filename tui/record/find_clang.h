/* Finds the Clangs that a build is likely to run, and the configuration files that they read. */
#ifndef RECORD_FIND_CLANG_H
#define RECORD_FIND_CLANG_H

#include "common/base/strings.h"

#define FIND_CLANG_OLDEST 16 /* the first that can be told where its trace goes */

/* Of the files that Clang looks for by default. It reads at most one of a kind. */
enum {
	CONFIG_BY_NAME = 1 << 0,   /* clang.cfg, clang++.cfg */
	CONFIG_BY_TARGET = 1 << 1, /* x86_64-pc-linux-gnu.cfg */
	CONFIG_BY_BOTH = 1 << 2,   /* x86_64-pc-linux-gnu-clang.cfg, read in place of the others */
};

/* Starts zeroed but for `hook`. */
struct found_clangs {
	char *hook;		 /* the library that each is tried with; owned */
	struct strings programs; /* real paths */
	struct strings targets;	 /* their default triples */
	unsigned taken;		 /* the kinds of file that any of them has */
	bool has_old;
	bool refuses_hook; /* one of 16 or later cannot load it, as a static program cannot */
};

/* Those that are named in the command, $CC or $CXX, or found on $PATH. */
void find_clang_likely(struct found_clangs *clangs, char *const *argv);
/* Returns the kinds of file that this one has; none if it was inspected before. */
unsigned find_clang_inspect(struct found_clangs *clangs, const char *program);
void find_clang_free(struct found_clangs *clangs);

#endif
