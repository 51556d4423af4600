/* Files, used so that the host never notices. */
#ifndef WRITE_FILE_H
#define WRITE_FILE_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* A descriptor that is kept. The host may close it and reuse the number. Zeroed, it is closed. */
struct file {
	int descriptor; /* above 2 */
	dev_t device;
	ino_t inode;
	bool regular;
};

/* Like open(2), close-on-exec. Returns 0 or an errno value. */
int file_open(struct file *file, const char *path, int flags);
/* The file's size; -1 if the descriptor is closed, or no longer this file's. */
off_t file_size(const struct file *file);
void file_close(struct file *file);

/* These return 0 or an errno value, and raise no signal. */
int file_write(const struct file *file, const void *bytes, size_t length);
int file_allocate(const struct file *file, off_t offset, off_t length);

/* Reads the start of a file and terminates it. Returns its length, 0 on failure. */
size_t file_read_text(const char *path, char *text, size_t size);

/* From file_mute to file_unmute, the SIGPIPE or SIGXFSZ of a failed write is thrown away. */
struct file_muting {
	sigset_t mask, pending;
};

void file_mute(struct file_muting *muting);
void file_unmute(const struct file_muting *muting, int error);

#endif
