#include "tui/record/watch/new_pids.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tui/record/watch/procfs.h"

/* The number that ends a file of one line; 0 if there is none. */
static pid_t last_number(int fd)
{
	char text[128];
	const ssize_t length = pread(fd, text, sizeof(text) - 1, 0);

	text[length > 0 ? length : 0] = '\0';

	const char *space = strrchr(text, ' ');

	return (pid_t)strtol(space != NULL ? space : text, NULL, 10);
}

static pid_t pid_limit(void)
{
	const int fd = open("/proc/sys/kernel/pid_max", O_RDONLY | O_CLOEXEC);
	const pid_t limit = last_number(fd);

	if (fd != -1)
		close(fd);
	return limit;
}

void new_pids_open(struct new_pids *pids, pid_t last)
{
	*pids = (struct new_pids){ .last = last };
	/* Not every kernel has the first file, and some containers fake the second. */
	pids->fd = open("/proc/sys/kernel/ns_last_pid", O_RDONLY | O_CLOEXEC);
	if (pids->fd == -1)
		pids->fd = open("/proc/loadavg", O_RDONLY | O_CLOEXEC);
}

static void put_off(struct new_pids *pids, pid_t pid)
{
	if (pids->retry_count < NEW_PIDS_RETRIES)
		pids->retries[pids->retry_count++] = pid;
}

void new_pids_look(struct new_pids *pids, bool (*found)(void *context, pid_t pid), void *context)
{
	const pid_t latest = last_number(pids->fd);
	const pid_t limit = latest > 0 && latest < pids->last ? pid_limit() : 0;
	const size_t retries = pids->retry_count;

	pids->retry_count = 0;
	for (size_t i = 0; i < retries; i++)
		if (procfs_cpu_time(pids->retries[i]) >= 0 && !found(context, pids->retries[i]))
			put_off(pids, pids->retries[i]);
	while (latest > 0 && pids->last != latest) {
		pids->last = pids->last > latest && pids->last + 1 >= limit ? 1 : pids->last + 1;
		if (procfs_cpu_time(pids->last) >= 0) {
			if (!found(context, pids->last))
				put_off(pids, pids->last);
		} else if (pids->last <= latest && latest - pids->last < NEW_PIDS_RETRIES) {
			pids->retries[pids->retry_count++] = pids->last;
		}
	}
}

void new_pids_close(struct new_pids *pids)
{
	if (pids->fd != -1)
		close(pids->fd);
}
