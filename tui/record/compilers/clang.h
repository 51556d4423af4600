/*
 * Makes Clang load the hook, by arguments that CCC_OVERRIDE_OPTIONS adds to each of its commands.
 * No other program reads that variable, and no configuration file is hidden.
 */
#ifndef RECORD_CLANG_H
#define RECORD_CLANG_H

#include <stdint.h>

#include "tui/record/base/workspace.h"
#include "tui/record/compilers/job.h"

/* Starts zeroed. */
struct clang_setup {
	char *obstacle; /* why no Clang can be recorded, and the remedy; or NULL */
};

/* Prepares for lld too, so call it after COMPILER_PATH has been set. 0, or -1 and errno. */
int clang_prepare(struct clang_setup *setup, struct workspace *workspace, char *const *argv,
		  uint32_t granularity_us);
/* After the build: a note on the compiles that fell back to the time trace. */
void clang_explain(const struct jobs *jobs, struct strings *notes);
void clang_free(struct clang_setup *setup);

#endif
