/* The arguments of Clang's compiler proper, "clang -cc1", and the command that led to them. */
#ifndef LLVM_ARGUMENTS_H
#define LLVM_ARGUMENTS_H

#include "recorder/llvm/words.h"

enum launch {
	LAUNCH_IN_DRIVER, /* this process is the driver too */
	LAUNCH_BY_DRIVER, /* the driver has several jobs, and is this process's parent */
	LAUNCH_DIRECT,	  /* something else ran -cc1 */
};

struct arguments {
	struct words compiler; /* the program, "-cc1", and so on */
	struct words command;  /* as the build gave it */
	enum launch launch;
	const char *source;
	unsigned major_version; /* 0 if unknown */
};

/* Returns false unless this is called from within Clang's compiler. */
bool arguments_find(struct arguments *arguments);

/* False if it only preprocesses. */
bool arguments_compile(const struct arguments *arguments);
/* The compiler's arguments without those that load the hook. */
struct words arguments_without_hook(const struct arguments *arguments);
/* The unit's metadata, as keys and values. */
struct words arguments_describe(const struct arguments *arguments);

#endif
