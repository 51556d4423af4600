/* The private folder of one recording, and what its compilers are told about it. */
#ifndef RECORD_WORKSPACE_H
#define RECORD_WORKSPACE_H

#include "common/base/strings.h"

#define WORKSPACE_PREFIX "/ptview-record."

struct workspace {
	char *folder;		    /* absolute, with no space or colon */
	struct strings environment; /* NAME=VALUE, to be set for the command */
	struct strings paths;	    /* owns what workspace_path returns */
};

/* 0, or -1 and errno. */
int workspace_open(struct workspace *workspace);
/* Removes the folder and all it holds. */
void workspace_close(struct workspace *workspace);

/* Lasts until the workspace is closed. */
const char *workspace_path(struct workspace *workspace, const char *name);

/* The running program's real path, for the caller to free; or NULL. */
char *workspace_program(void);
/* One of ptview's libraries, in the build folder or installed, for the caller to free; or NULL. */
char *workspace_library(const char *name);

#endif
