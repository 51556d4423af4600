/* File access that cannot harm the host: no signal, no leak across exec, no standard stream. */
#ifndef RECORDER_BASE_SAFE_FILE_H
#define RECORDER_BASE_SAFE_FILE_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The host may close our descriptor and reuse its number, hence the inode. Zeroed is closed. */
struct safe_file {
	int descriptor; /* above 2 */
	dev_t device;
	ino_t inode;
	bool regular;
};

/* Like open(2), close-on-exec. Returns 0 or an errno value. */
int safe_file_open(struct safe_file *file, const char *path, int flags);
/* The file's size; -1 if the descriptor is closed, or no longer this file's. */
off_t safe_file_size(const struct safe_file *file);
void safe_file_close(struct safe_file *file);

/* These return 0 or an errno value, and raise no signal. */
int safe_file_write(const struct safe_file *file, const void *bytes, size_t length);
int safe_file_allocate(const struct safe_file *file, off_t offset, off_t length);

/* Reads the start of a file and terminates it. Returns its length, 0 on failure. */
size_t safe_file_read_text(const char *path, char *text, size_t size);

/*
 * From safe_file_mute to safe_file_unmute, the SIGPIPE or SIGXFSZ of a failed write is
 * thrown away.
 */
struct safe_file_muting {
	sigset_t mask, pending;
};

void safe_file_mute(struct safe_file_muting *muting);
void safe_file_unmute(const struct safe_file_muting *muting, int error);

#endif
