/*
 * The counter "size": how many IR instructions a function has as Clang emits it, or when the code
 * generator gets it, whichever is more. Other programs do not show the hook their module.
 */
#ifndef LLVM_SIZES_H
#define LLVM_SIZES_H

#include "recorder/llvm/profiler/functions.h"

/* `value` is any llvm::Function of the module that this thread compiles. */
void sizes_see_module(const void *value);

/* The function must be the innermost one, and no pass may be changing it. It may be NULL. */
void sizes_measure(struct function *function);
/* Leaves that to sizes_catch_up, which is called between two passes. */
void sizes_measure_later(struct function *function);
void sizes_catch_up(void);

#endif
