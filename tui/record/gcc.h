/*
 * Reaches GCC. Its driver looks for cc1 and the like in COMPILER_PATH first, and finds ptview
 * there, which runs the real program with the plugin: see record_wrapper_main.
 */
#ifndef RECORD_GCC_H
#define RECORD_GCC_H

#include "tui/record/workspace.h"

/* 0, or -1 and errno. */
int gcc_prepare(struct workspace *workspace);
/* After the build: a note for each GCC that ran untouched. */
void gcc_explain(struct workspace *workspace, struct strings *notes);

#endif
