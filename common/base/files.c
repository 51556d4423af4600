#include "common/base/files.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"

size_t file_read_at(int fd, void *buffer, size_t length, uint64_t offset)
{
	size_t done = 0;

	while (done < length) {
		const ssize_t got =
			pread(fd, (char *)buffer + done, length - done, (off_t)(offset + done));

		if (got > 0)
			done += (size_t)got;
		else if (got == 0 || errno != EINTR)
			break;
	}
	return done;
}

int file_write_all(int fd, const void *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		const ssize_t written = write(fd, (const char *)bytes + done, length - done);

		if (written >= 0)
			done += (size_t)written;
		else if (errno != EINTR)
			return -1;
	}
	return 0;
}

char *file_read_link(const char *path)
{
	char target[PATH_MAX];
	const ssize_t length = readlink(path, target, sizeof(target));

	return length > 0 ? xasprintf("%.*s", (int)length, target) : NULL;
}

const char *file_temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");

	return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

int file_open_temporary(void)
{
	char *path = xasprintf("%s/ptview-XXXXXX", file_temporary_folder());
	const int fd = mkostemp(path, O_CLOEXEC);

	if (fd != -1)
		unlink(path);
	free(path);
	return fd;
}

struct replacement {
	int fd;
	char *path;
	char *temporary; /* NULL when the path itself is being written */
	bool named;	 /* the temporary name exists */
};

/* A file with no name leaves nothing behind when ptview is killed. */
static int open_unnamed_beside(const char *path)
{
	char *copy = xstrdup(path);
	const int fd = access("/proc/self/fd", X_OK) == 0
			       ? open(dirname(copy), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
			       : -1;

	free(copy);
	return fd;
}

static void open_temporary(struct replacement *replacement)
{
	char *copy = xstrdup(replacement->path);

	replacement->temporary =
		xasprintf("%s/.ptview-%08x%08x", dirname(copy), arc4random(), arc4random());
	free(copy);
	replacement->fd = open_unnamed_beside(replacement->path);
	if (replacement->fd == -1) {
		replacement->fd =
			open(replacement->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		replacement->named = replacement->fd != -1;
	}
}

struct replacement *replacement_begin(const char *path)
{
	struct replacement *replacement = xcalloc(1, sizeof(*replacement));
	struct stat old;
	const bool exists = stat(path, &old) == 0;

	if (exists && !S_ISREG(old.st_mode)) {
		replacement->fd = open(path, O_WRONLY | O_CLOEXEC);
	} else {
		/* Through a link, so that the link stays. */
		if ((replacement->path = realpath(path, NULL)) == NULL)
			replacement->path = xstrdup(path);
		open_temporary(replacement);
		if (exists && replacement->fd != -1)
			fchmod(replacement->fd, old.st_mode & 0777);
	}
	if (replacement->fd != -1)
		return replacement;
	replacement_abandon(replacement);
	return NULL;
}

int replacement_fd(const struct replacement *replacement)
{
	return replacement->fd;
}

static int put_in_place(struct replacement *replacement)
{
	char link[64];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", replacement->fd);
	if (fsync(replacement->fd) == -1 && errno != EINVAL)
		return -1;
	if (!replacement->named &&
	    linkat(AT_FDCWD, link, AT_FDCWD, replacement->temporary, AT_SYMLINK_FOLLOW) == -1)
		return -1;
	replacement->named = rename(replacement->temporary, replacement->path) == -1;
	return replacement->named ? -1 : 0;
}

int replacement_commit(struct replacement *replacement)
{
	const int result = replacement->temporary != NULL ? put_in_place(replacement) : 0;

	replacement_abandon(replacement);
	return result;
}

void replacement_abandon(struct replacement *replacement)
{
	const int cause = errno;

	if (replacement->temporary != NULL && replacement->named)
		unlink(replacement->temporary);
	if (replacement->fd != -1)
		close(replacement->fd);
	free(replacement->path);
	free(replacement->temporary);
	free(replacement);
	errno = cause;
}
