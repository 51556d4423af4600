/* What the name of an LLVM pass says about it. */
#ifndef LLVM_PASS_H
#define LLVM_PASS_H

#include <stdbool.h>

/* Does it only run other passes, as a pass manager or an adaptor does? */
bool llvm_pass_is_wrapper(const char *name);
/* One of those, or a span in which the older pass manager runs passes on one module or function. */
bool llvm_pass_is_scaffolding(const char *name);

#endif
