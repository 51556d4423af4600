/* Records a program that uses LLVM and is not Clang: lld, opt, llc, rustc and the like. */
#ifndef LLVM_TOOL_H
#define LLVM_TOOL_H

/* Before the program has begun an event or a thread. */
void tool_start(void);
/* At exit. */
void tool_finish(void);

#endif
