/* For the tests of what differs between versions of Clang. */
#ifndef CLI_EACH_CLANG_H
#define CLI_EACH_CLANG_H

#include "tests/cli/compiling.h"

#define TEST_CLANG_VERSION(suite, name, version)                                                   \
	Test(suite, name##_in_##version)                                                           \
	{                                                                                          \
		need_clang_version(version);                                                       \
		name();                                                                            \
	}

/* Followed by a body, which runs with the Clang of need_clang and with Debian 12's others. */
#define TEST_EACH_CLANG(suite, name)                                                               \
	static void name(void);                                                                    \
	TEST_CLANG_VERSION(suite, name, 14)                                                        \
	TEST_CLANG_VERSION(suite, name, 16)                                                        \
	TEST_CLANG_VERSION(suite, name, 22)                                                        \
	Test(suite, name)                                                                          \
	{                                                                                          \
		need_clang();                                                                      \
		name();                                                                            \
	}                                                                                          \
	static void name(void)

#endif
