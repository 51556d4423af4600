/* The check of a Clang: it compiles a few lines with the hook, which must see what they hold. */
#ifndef LLVM_TRIAL_H
#define LLVM_TRIAL_H

#include <stdbool.h>

/* Returns the profiler's layout, or PROFILER_UNKNOWN if this Clang cannot be recorded. */
unsigned trial_check_clang(void);
/* If this process is the trial, takes it over. */
bool trial_serve(void);

#endif
