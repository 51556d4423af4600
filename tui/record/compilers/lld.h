/*
 * Reaches lld, which does the work of LTO. Clang and GCC look for their linker in COMPILER_PATH
 * first. ptview stands there as ld.lld, and runs the real one with the hook in $LD_PRELOAD.
 */
#ifndef RECORD_LLD_H
#define RECORD_LLD_H

#include <stdbool.h>

#include "tui/record/base/workspace.h"

/* Adds to the COMPILER_PATH that the workspace has already. 0, or -1 and errno. */
int lld_prepare(struct workspace *workspace, const char *hook);

/* Was ptview started as the linker? */
bool lld_is_wrapper(const char *argv0);
/* Returns only if it fails. */
int lld_wrapper_main(char **argv);

#endif
