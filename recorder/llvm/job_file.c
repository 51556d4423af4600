#include "recorder/llvm/job_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/format/layout.h"
#include "recorder/llvm/job.h"

static char job_path[PATH_MAX];
static char trace_path[PATH_MAX]; /* a copy, as the driver frees its arguments before it exits */
static pid_t owner;

const char *job_file_folder(void)
{
	return secure_getenv(JOB_FOLDER_VARIABLE);
}

/* A write beyond the limit on a file's size would raise a signal. */
static bool put(int fd, const void *bytes, size_t length)
{
	struct rlimit limit;

	return getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
	       (rlim_t)lseek(fd, 0, fcntl(fd, F_GETFL) & O_APPEND ? SEEK_END : SEEK_CUR) + length <=
		       limit.rlim_cur &&
	       write(fd, bytes, length) == (ssize_t)length;
}

static bool put_text(int fd, const char *text)
{
	return put(fd, text, strlen(text) + 1);
}

void job_file_begin(const struct words *facts, const char *trace)
{
	const struct job_usage unknown = { -1, -1 };
	char directory[PATH_MAX], pid[sizeof("2147483647")];

	snprintf(job_path, sizeof(job_path), "%s/" JOB_JOBS "/llvm-XXXXXX", job_file_folder());

	const int job = mkostemp(job_path, O_CLOEXEC);

	if (job == -1)
		return;
	owner = getpid();
	snprintf(trace_path, sizeof(trace_path), "%s", trace);
	snprintf(pid, sizeof(pid), "%d", (int)owner);

	bool written =
		put(job, &unknown, sizeof(unknown)) && put_text(job, PT_META_PID) &&
		put_text(job, pid) && put_text(job, PT_META_DIRECTORY) &&
		put_text(job, getcwd(directory, sizeof(directory)) != NULL ? directory : "/");

	for (size_t i = 0; i < facts->count && written; i++)
		written = put_text(job, facts->items[i]);
	close(job);
}

void job_file_note_untouched(const char *source, const char *reason)
{
	char path[PATH_MAX], directory[PATH_MAX], *note = NULL;
	const int length = asprintf(&note, "%d%c%s%c%s%c%s", (int)getpid(), '\0',
				    getcwd(directory, sizeof(directory)) != NULL ? directory : "/",
				    '\0', source, '\0', reason);

	if (length == -1)
		return;
	snprintf(path, sizeof(path), "%s/" JOB_UNTOUCHED, job_file_folder());

	const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);

	if (fd != -1) {
		put(fd, note, (size_t)length + 1);
		close(fd);
	}
	free(note);
}

static void copy_trace(void)
{
	static char block[64 * 1024];
	char copy_path[PATH_MAX];
	const int from = open(trace_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	ssize_t length = from != -1 ? pread(from, block, sizeof(block), 0) : 0;

	snprintf(copy_path, sizeof(copy_path), "%s/" JOB_TRACES "%s.json", job_file_folder(),
		 strrchr(job_path, '/'));

	const int to =
		length > 0 ? open(copy_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;

	for (off_t at = 0; to != -1 && length > 0 && put(to, block, (size_t)length);) {
		at += length;
		length = pread(from, block, sizeof(block), at);
	}
	if (to != -1)
		close(to);
	if (from != -1)
		close(from);
}

static int64_t nanoseconds(struct timeval time)
{
	return time.tv_sec * INT64_C(1000000000) + time.tv_usec * INT64_C(1000);
}

void job_file_end(void)
{
	struct rusage used;

	if (getpid() != owner || getrusage(RUSAGE_SELF, &used) == -1)
		return;

	const struct job_usage usage = { nanoseconds(used.ru_utime), nanoseconds(used.ru_stime) };
	const int job = open(job_path, O_WRONLY | O_CLOEXEC);

	if (job == -1)
		return;
	if (put(job, &usage, sizeof(usage)))
		copy_trace();
	close(job);
}
