#include "common/load/recording_link.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/map.h"

/* Not in $TMPDIR, which may differ between two terminals. The trace need not exist yet. */
static char *link_path(const char *trace)
{
	const char *name = basename(trace);
	char *directory = xasprintf("%.*s.", (int)(name - trace), trace);
	struct stat status = { 0 };

	stat(directory, &status);
	free(directory);

	const uint64_t place[] = { status.st_dev, status.st_ino };

	return xasprintf("/tmp/ptview-follow.%u.%016" PRIx64, (unsigned)geteuid(),
			 hash_bytes(name, strlen(name), hash_bytes(place, sizeof(place), 0)));
}

static bool leads_to_recording(const char *path)
{
	struct stat status;

	if (lstat(path, &status) == -1 || status.st_uid != geteuid())
		return false;

	const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	const bool held = fd != -1 && flock(fd, LOCK_SH | LOCK_NB) == -1 && errno == EWOULDBLOCK;

	if (fd != -1)
		close(fd);
	return held;
}

struct recording_link recording_link_make(const char *trace, const char *directory)
{
	struct recording_link link = { link_path(trace),
				       open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };

	flock(link.lock, LOCK_EX | LOCK_NB);
	if (!leads_to_recording(link.path))
		unlink(link.path);
	if (symlink(directory, link.path) == -1) {
		free(link.path);
		link.path = NULL;
	}
	return link;
}

void recording_link_remove(struct recording_link *link)
{
	if (link->path != NULL)
		unlink(link->path);
	if (link->lock != -1)
		close(link->lock);
	free(link->path);
	*link = (struct recording_link){ .lock = -1 };
}

char *recording_link_find(const char *trace)
{
	char *path = link_path(trace);
	char *directory = leads_to_recording(path) ? realpath(path, NULL) : NULL;

	free(path);
	return directory;
}
