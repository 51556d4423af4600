/*
 * Gets a file that no other process is writing. A writer holds flock(2) on its trace. A second
 * one writes a part instead, in a directory beside it, and whoever closes last appends the parts.
 * A trace whose side file is too new to be read is not appended to, but left for a later release.
 */
#ifndef WRITE_CLAIM_H
#define WRITE_CLAIM_H

#include "recorder/base/safe_file.h"

struct claim {
	struct safe_file file;	    /* open for appending */
	char *path;		    /* absolute */
	char *whole;		    /* for a part, the path that was asked for; else NULL */
	unsigned discarded_version; /* of a side file that was too new to read, and was removed */
};

/* `flags` are those of ptrec_open_with. Returns 0 or an errno value. */
int claim_open(struct claim *claim, const char *path, unsigned flags);
/* Closes the file, and appends the parts that are finished. Returns 0 or an errno value. */
int claim_close(struct claim *claim);
/* Leaves the file and its lock to the parent of a fork. */
void claim_forget(struct claim *claim);

#endif
