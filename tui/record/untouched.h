/* The compiles that a wrapper let run unrecorded, and why. */
#ifndef RECORD_UNTOUCHED_H
#define RECORD_UNTOUCHED_H

#include <sys/types.h>

#include "tui/record/workspace.h"

/* From any process of the build. `reason` is a cause and a remedy, with no final stop. */
void untouched_note(const char *workspace, pid_t pid, const char *directory, const char *source,
		    const char *reason);
/* After the build: a note for each reason. */
void untouched_explain(struct workspace *workspace, struct strings *notes);

#endif
