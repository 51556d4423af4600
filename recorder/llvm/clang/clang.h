/* Decides how a Clang is recorded: by the hook itself, through its time trace, or not at all. */
#ifndef LLVM_CLANG_H
#define LLVM_CLANG_H

#include <stdbool.h>

/* When the hook is loaded. Returns false if the program is not Clang. */
bool clang_start(void);
/* At exit. */
void clang_finish(void);

#endif
