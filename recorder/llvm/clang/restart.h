/*
 * Some options copy the command line into the output, or a hash of it, and so the arguments that
 * load the hook. Such a compile is started again without those, with the hook in $LD_PRELOAD.
 */
#ifndef LLVM_RESTART_H
#define LLVM_RESTART_H

#include "recorder/llvm/clang/arguments.h"

/* Would the arguments that ptview record added change this compile's output? */
bool restart_is_needed(const struct arguments *arguments);
/* Returns only if it fails. */
void restart_unchanged(const struct arguments *arguments, bool with_hook);
/* Replaces this process by the compiler with these arguments. Returns only if it fails. */
void restart_with(const struct words *words);

/* In a preloaded hook: if restart_unchanged ran this driver, keeps it from running its jobs. */
bool restart_serve_dry_run(void);

#endif
