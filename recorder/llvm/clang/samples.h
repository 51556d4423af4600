/*
 * Clang evaluates many constants without an event, and Clang 14 all of them. But its evaluator
 * counts and compares integers in LLVM's library, so those calls can give the hook a turn.
 */
#ifndef LLVM_SAMPLES_H
#define LLVM_SAMPLES_H

/* Has this thread call `listener` once in many such operations. NULL stops it. */
void samples_listen(void (*listener)(void));

#endif
