#ifndef LLVM_THREAD_LOCAL_H
#define LLVM_THREAD_LOCAL_H

/* Read with one instruction. A plugin has little room for these, so keep them small. */
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#endif
