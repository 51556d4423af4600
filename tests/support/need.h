/*
 * The only way for a test to be skipped. Each function skips the test if the machine lacks the
 * tool, or fails it if $TESTS_MUST_RUN is set, as it is in CI.
 */
#ifndef SUPPORT_NEED_H
#define SUPPORT_NEED_H

/* ptrec.so, which make leaves out where GCC's plugin headers are missing. */
void need_plugin(void);
void need_program(const char *name);
/* Sets $OTHER_GXX to a g++ of another version than gcc's, with its plugin headers. */
void need_other_gcc(void);
/* Sets $CROSS_GCC to a gcc for AArch64, with its plugin headers. */
void need_cross_gcc(void);
/* Sets $CLANG and $CLANGXX to a Clang of version 16 or later. */
void need_clang(void);
/* Sets them to this version. Both set $CLANG_VERSION too. */
void need_clang_version(int version);
/* Sets $LLD to the option with which $CLANG links by its own version of lld. */
void need_lld(void);
/* libLLVM of version 18 or later, which comes with Clang. */
void need_llvm_library(void);
/* Root, with leave to mount. A container often withholds that, so even CI may skip the test. */
void need_privilege(void);

#endif
