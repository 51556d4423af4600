/*
 * ptview record has Clang load this library as a plugin. It uses nothing of LLVM, so it fits every
 * version. Clang names a trace after its output, and does not say in it what it compiled or how
 * much CPU time it took: the hook gives each process a trace of its own, and notes the rest.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "recorder/llvm/job.h"

static char job_path[PATH_MAX], trace_path[PATH_MAX];
static char written_path[PATH_MAX] = JOB_TRACE_PATH; /* unless the build asks for a trace itself */
static pid_t compiler;

static bool put(int fd, const void *bytes, size_t length)
{
	return write(fd, bytes, length) == (ssize_t)length;
}

/* In memory, as Clang fails the compile if it cannot write its trace. */
static void make_room_for_trace(void)
{
	int fd = memfd_create("ptview", MFD_CLOEXEC);

	if (fd == -1)
		fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
	if (fd != -1 && fd != JOB_TRACE_FD) {
		dup3(fd, JOB_TRACE_FD, O_CLOEXEC);
		close(fd);
	}
}

static void put_arguments(int job)
{
	FILE *arguments = fopen("/proc/self/cmdline", "re");
	char *argument = NULL;
	size_t capacity = 0;

	if (arguments == NULL)
		return;
	while (getdelim(&argument, &capacity, '\0', arguments) > 0 &&
	       put(job, argument, strlen(argument) + 1)) {
		if (strncmp(argument, JOB_TRACE_OPTION, strlen(JOB_TRACE_OPTION)) == 0)
			snprintf(written_path, sizeof(written_path), "%s",
				 argument + strlen(JOB_TRACE_OPTION));
	}
	free(argument);
	fclose(arguments);
}

static bool put_link(int job, const char *link)
{
	char target[PATH_MAX] = "";

	return readlink(link, target, sizeof(target) - 1) > 0 &&
	       put(job, target, strlen(target) + 1);
}

static void begin_job(const char *folder)
{
	const struct job_usage unknown = { -1, -1 };

	snprintf(job_path, sizeof(job_path), "%s/" JOB_JOBS "/clang-XXXXXX", folder);
	const int job = mkostemp(job_path, O_CLOEXEC);

	if (job == -1)
		return;
	compiler = getpid();
	snprintf(trace_path, sizeof(trace_path), "%s/" JOB_TRACES "%s.json", folder,
		 strrchr(job_path, '/'));
	if (put(job, &unknown, sizeof(unknown)) && put_link(job, "/proc/self/cwd") &&
	    put_link(job, "/proc/self/exe"))
		put_arguments(job);
	close(job);
}

__attribute__((constructor)) static void hook_begin(void)
{
	const int saved_errno = errno;
	const char *folder = getenv(JOB_FOLDER_VARIABLE);

	make_room_for_trace();
	if (folder != NULL)
		begin_job(folder);
	errno = saved_errno;
}

static void copy_trace(void)
{
	static char block[64 * 1024];
	const int from = open(written_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	ssize_t length = from != -1 ? pread(from, block, sizeof(block), 0) : 0;
	const int to =
		length > 0 ? open(trace_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;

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

__attribute__((destructor)) static void hook_end(void)
{
	struct rusage used;

	if (getpid() != compiler || getrusage(RUSAGE_SELF, &used) == -1)
		return;
	const struct job_usage usage = { nanoseconds(used.ru_utime), nanoseconds(used.ru_stime) };
	const int job = open(job_path, O_WRONLY | O_CLOEXEC);

	if (job == -1)
		return;
	if (put(job, &usage, sizeof(usage)))
		copy_trace();
	close(job);
}
