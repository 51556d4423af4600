/*
 * Makes GCC record itself. Its driver looks for cc1 and the like in COMPILER_PATH first, and finds
 * ptview there, which runs the real program with the plugin: see gcc_wrapper_main.
 */
#ifndef RECORD_GCC_H
#define RECORD_GCC_H

#include "tui/record/workspace.h"

/* 0, or -1 and errno. */
int gcc_prepare(struct workspace *workspace);
/* After the build: a note for each GCC that ran untouched. */
void gcc_explain(struct workspace *workspace, struct strings *notes);

/* During a recording GCC runs ptview under the names of its own programs, such as cc1. */
bool gcc_is_wrapper(const char *argv0);
int gcc_wrapper_main(int argc, char **argv);

#endif
