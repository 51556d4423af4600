/*
 * Why a compile ran unrecorded, as told by whatever decided that. Each note is one write to the
 * workspace's file UNTOUCHED_FILE: the pid, directory, source and reason, each with a NUL.
 */
#ifndef RECORD_UNTOUCHED_H
#define RECORD_UNTOUCHED_H

#include <sys/types.h>

#include "common/base/strings.h"

#define UNTOUCHED_FILE "untouched"

struct untouched {
	pid_t pid;			/* 0 if unknown */
	const char *directory, *source; /* empty if unknown */
	const char *reason;		/* and the remedy, with no final stop */
};

/* Starts zeroed. */
struct untouched_list {
	struct untouched *items;
	size_t count, capacity;
	struct strings texts;
};

/* From any process of the build, or from ptview record before it collects the units. */
void untouched_note(const char *workspace_folder, pid_t pid, const char *directory,
		    const char *source, const char *reason);
void untouched_read(struct untouched_list *list, const char *workspace_folder);
/* The strings are borrowed. */
void untouched_add(struct untouched_list *list, struct untouched note);
void untouched_free(struct untouched_list *list);

#endif
