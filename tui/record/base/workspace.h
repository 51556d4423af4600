/* A temporary folder for a recording, and the environment that leads compilers to it. */
#ifndef RECORD_WORKSPACE_H
#define RECORD_WORKSPACE_H

#include "common/base/strings.h"

#define WORKSPACE_PREFIX "/ptview-record." /* of the folder that compilers write to */

struct workspace {
	char *folder;		    /* absolute, with no space or colon */
	struct strings environment; /* NAME=VALUE, to be set for the command */
	struct strings paths;	    /* owns what workspace_path returns */
};

/* Makes a new folder in $TMPDIR. `prefix` begins with a slash. Returns 0, or -1 and errno. */
int workspace_open(struct workspace *workspace, const char *prefix);
/* Removes the folder and all it holds. */
void workspace_close(struct workspace *workspace);

/* Has its disk run out of room, or all but? */
bool workspace_is_full(const struct workspace *workspace);

/* The path of a file in the folder. It lasts until the workspace is closed. */
const char *workspace_path(struct workspace *workspace, const char *format, ...) PRINTF_LIKE(2, 3);

/*
 * For a program that stands in for a compiler or a linker: takes every workspace out of its
 * $COMPILER_PATH, also that of an outer recording, which would lead back to such a program.
 */
void workspace_forget_wrappers(void);

/* The running program's real path, for the caller to free; or NULL. */
char *workspace_program(void);
/* One of ptview's libraries, in the build folder or installed, for the caller to free; or NULL. */
char *workspace_library(const char *name);

#endif
