/* Reading and writing whole buffers, temporary files, and replacing a file in one step. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <stddef.h>
#include <stdint.h>

/* Returns fewer than `length` bytes only at the end of the file or on an error. */
size_t file_read_at(int fd, void *buffer, size_t length, uint64_t offset);
/* 0, or -1 and errno. */
int file_write_all(int fd, const void *bytes, size_t length);

/* What a symbolic link holds, for the caller to free; or NULL. */
char *file_read_link(const char *path);

/* $TMPDIR, else /tmp. */
const char *file_temporary_folder(void);
/* A file there with no name; or -1 and errno. */
int file_open_temporary(void);

struct replacement;

/*
 * A new file that takes the place of `path` only when it is committed. A device or a pipe is
 * written directly. On failure returns NULL and sets errno.
 */
struct replacement *replacement_begin(const char *path);
int replacement_fd(const struct replacement *replacement);
/* 0, or -1 and errno with `path` as it was. Both free the replacement. */
int replacement_commit(struct replacement *replacement);
void replacement_abandon(struct replacement *replacement);

#endif
