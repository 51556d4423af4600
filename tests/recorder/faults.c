#include "tests/recorder/faults.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <time.h>

#define BTRFS 0x9123683e

/* Declares both names of a wrapped call, and begins the wrapper. */
#define WRAP(type, name, ...)                                                                      \
	type __real_##name(__VA_ARGS__);                                                           \
	type __wrap_##name(__VA_ARGS__)

_Thread_local struct faults faults;

static bool refuse(bool refused, int error)
{
	if (refused)
		errno = error;
	return refused;
}

static bool has_no_memory(void)
{
	if (faults.on_allocation != NULL)
		faults.on_allocation();
	if (faults.failing_allocation == 0 || ++faults.allocations < faults.failing_allocation)
		return false;
	return refuse(faults.memory_stays_out || faults.allocations == faults.failing_allocation,
		      ENOMEM);
}

WRAP(void *, malloc, size_t size)
{
	return has_no_memory() ? NULL : __real_malloc(size);
}

WRAP(void *, calloc, size_t count, size_t size)
{
	return has_no_memory() ? NULL : __real_calloc(count, size);
}

WRAP(void *, realloc, void *memory, size_t size)
{
	return has_no_memory() ? NULL : __real_realloc(memory, size);
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
	return has_no_memory() ? NULL : __real_aligned_alloc(alignment, size);
}

WRAP(char *, strdup, const char *text)
{
	return has_no_memory() ? NULL : __real_strdup(text);
}

WRAP(char *, strndup, const char *text, size_t length)
{
	return has_no_memory() ? NULL : __real_strndup(text, length);
}

WRAP(void *, mmap64, void *at, size_t size, int protection, int flags, int fd, off_t offset)
{
	return has_no_memory() ? MAP_FAILED
			       : __real_mmap64(at, size, protection, flags, fd, offset);
}

WRAP(ssize_t, write, int fd, const void *bytes, size_t length)
{
	if (++faults.writes == faults.fatal_write) {
		__real_write(fd, bytes, faults.writes_whole ? length : length / 2);
		raise(SIGKILL);
	}
	return refuse(faults.disk_is_full, ENOSPC) ? -1 : __real_write(fd, bytes, length);
}

WRAP(int, posix_fallocate64, int fd, off_t offset, off_t length)
{
	return faults.disk_is_full ? ENOSPC : __real_posix_fallocate64(fd, offset, length);
}

WRAP(int, fstatfs64, int fd, struct statfs *status)
{
	const int result = __real_fstatfs64(fd, status);

	if (faults.copies_on_write)
		status->f_type = BTRFS;
	faults.copies_on_write = false; /* shared memory, which is asked about next, does not */
	return result;
}

WRAP(int, clock_gettime, clockid_t clock, struct timespec *now)
{
	faults.system_calls += clock < 0 || clock == CLOCK_THREAD_CPUTIME_ID;
	return refuse((faults.no_tick_clocks && clock < 0) ||
			      (faults.no_thread_clock && clock == CLOCK_THREAD_CPUTIME_ID),
		      EINVAL)
		       ? -1
		       : __real_clock_gettime(clock, now);
}

WRAP(int, getrusage, int who, struct rusage *usage)
{
	faults.system_calls++;
	return refuse(faults.no_usage, EPERM) ? -1 : __real_getrusage(who, usage);
}

/* The recorder's one use of it is membarrier, which takes three numbers. */
WRAP(long, syscall, long number, long command, long flags, long cpu)
{
	return refuse(faults.no_barriers && number == SYS_membarrier, ENOSYS)
		       ? -1
		       : __real_syscall(number, command, flags, cpu);
}
