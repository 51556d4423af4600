/*
 * Makes Clang record itself. CCC_OVERRIDE_OPTIONS points it to a configuration file that asks for a
 * time trace and loads the hook. Options from such a file draw no warning where they are of no use,
 * and a Clang before 16 does not look for it.
 */
#ifndef RECORD_CLANG_H
#define RECORD_CLANG_H

#include <stdint.h>

#include "tui/record/find_clang.h"
#include "tui/record/job.h"
#include "tui/record/workspace.h"

/* Starts zeroed. */
struct clang_setup {
	struct found_clangs clangs;
	unsigned hides;	      /* the kind of configuration file that the recording's own replaces */
	const char *obstacle; /* why no Clang can be recorded; or NULL */
};

/* 0, or -1 and errno. */
int clang_prepare(struct clang_setup *setup, struct workspace *workspace, char *const *argv,
		  uint32_t granularity_us);
/* After the build: notes on any Clang that ran untouched, or not as it would have. */
void clang_explain(struct clang_setup *setup, struct workspace *workspace, const struct jobs *jobs,
		   struct strings *notes);
void clang_free(struct clang_setup *setup);

#endif
