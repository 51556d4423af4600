/*
 * LLVM's demangler, from whichever libLLVM is installed. It knows the manglings of recent compilers
 * and Microsoft's. It has no limit on its output or its recursion, so it runs in a process of its
 * own, which the first symbol starts. Safe on any thread.
 */
#ifndef NAMES_LLVM_DEMANGLER_H
#define NAMES_LLVM_DEMANGLER_H

#include <stdbool.h>
#include <stddef.h>

/*
 * For the caller to free. NULL if the symbol is not valid, if the name would be longer than `limit`
 * bytes, or if there is no demangler. A Microsoft name always has its parameters.
 */
char *llvm_demangler_run(const char *symbol, bool parameters, size_t limit);
/* Has any symbol stayed mangled for want of a library? */
bool llvm_demangler_was_missed(void);

#endif
