/*
 * Makes GCC record itself. Its driver looks for cc1 and the like in COMPILER_PATH, and finds links
 * to tui/gcc_wrapper.c there, which runs the real program with the plugin.
 */
#ifndef RECORD_GCC_H
#define RECORD_GCC_H

#include "tui/record/base/workspace.h"

/* In the workspace: exists only under --detail. */
#define GCC_DETAIL "gcc-detail"

/* `argv` is the command to record. Returns 0, or -1 and errno. */
int gcc_prepare(struct workspace *workspace, char *const *argv, bool detail);

#endif
