#include "recorder/base/safe_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

int safe_file_open(struct safe_file *file, const char *path, int flags)
{
	int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
	struct stat status;

	*file = (struct safe_file){ 0 };
	/* A host that has closed its standard output must not print into the trace. */
	if (descriptor >= 0 && descriptor <= STDERR_FILENO) {
		const int low = descriptor;

		descriptor = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
		close(low);
	}
	if (descriptor < 0)
		return errno;
	if (fstat(descriptor, &status) != 0) {
		const int error = errno;

		close(descriptor);
		return error;
	}
	*file = (struct safe_file){ descriptor, status.st_dev, status.st_ino,
				    S_ISREG(status.st_mode) };
	return 0;
}

off_t safe_file_size(const struct safe_file *file)
{
	struct stat status;

	if (file->descriptor == 0 || fstat(file->descriptor, &status) != 0 ||
	    status.st_dev != file->device || status.st_ino != file->inode)
		return -1;
	return status.st_size;
}

void safe_file_close(struct safe_file *file)
{
	if (safe_file_size(file) >= 0)
		close(file->descriptor);
	*file = (struct safe_file){ 0 };
}

void safe_file_mute(struct safe_file_muting *muting)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	pthread_sigmask(SIG_BLOCK, &signals, &muting->mask);
	sigpending(&muting->pending);
}

void safe_file_unmute(const struct safe_file_muting *muting, int error)
{
	const int raised = error == EPIPE ? SIGPIPE : error == EFBIG ? SIGXFSZ : 0;

	/* One that was already pending is the host's, and stays. */
	if (raised != 0 && !sigismember(&muting->pending, raised)) {
		const struct timespec at_once = { 0 };
		sigset_t signals;

		sigemptyset(&signals);
		sigaddset(&signals, raised);
		while (sigtimedwait(&signals, NULL, &at_once) < 0 && errno == EINTR)
			continue;
	}
	pthread_sigmask(SIG_SETMASK, &muting->mask, NULL);
}

int safe_file_write(const struct safe_file *file, const void *bytes, size_t length)
{
	struct safe_file_muting muting;
	int error = 0;

	safe_file_mute(&muting);
	for (size_t done = 0; done < length && error == 0;) {
		const ssize_t written =
			write(file->descriptor, (const char *)bytes + done, length - done);

		if (written > 0)
			done += (size_t)written;
		else if (written < 0 && errno == EAGAIN)
			poll(&(struct pollfd){ .fd = file->descriptor, .events = POLLOUT }, 1, -1);
		else if (written == 0 || errno != EINTR)
			error = written == 0 ? EIO : errno;
	}
	safe_file_unmute(&muting, error);
	return error;
}

int safe_file_allocate(const struct safe_file *file, off_t offset, off_t length)
{
	struct safe_file_muting muting;
	int error;

	safe_file_mute(&muting);
	do
		error = posix_fallocate(file->descriptor, offset, length);
	while (error == EINTR);
	safe_file_unmute(&muting, error);
	return error;
}

size_t safe_file_read_text(const char *path, char *text, size_t size)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = 0;

	if (descriptor >= 0) {
		length = read(descriptor, text, size - 1);
		close(descriptor);
	}
	if (length < 0)
		length = 0;
	text[length] = '\0';
	return (size_t)length;
}
