#include "tui/record/watch/procfs.h"

#include <bsd/string.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "common/base/map.h"
#include "common/base/string_builder.h"

#define NS_PER_SECOND INT64_C(1000000000)
#define FORKED_WITHOUT_EXEC 0x40 /* among the flags of stat */

/* As proc(5) numbers them. */
enum {
	FIELD_STATE = 3,
	FIELD_PARENT = 4,
	FIELD_FLAGS = 9,
	FIELD_START = 22,
	FIELD_SHOWN = 35, /* wchan: 0 in a zombie whose exit code is withheld */
	FIELD_EXIT_CODE = 52,
};

/* The kernel's CPU clocks of a process. clock_getcpuclockid gives only the last. */
enum cpu_clock {
	SAMPLED_USER_AND_SYSTEM,
	SAMPLED_USER,
	SCHEDULED,
};

/* The first version of struct pidfd_info, which older headers lack. */
struct pidfd_facts {
	uint64_t mask, cgroup;
	uint32_t ids[11];
	int32_t wait_status;
};

#define GET_PIDFD_FACTS _IOWR(0xff, 11, struct pidfd_facts)
#define FACT_OF_EXIT (1u << 3)

int64_t procfs_tick_ns(void)
{
	return NS_PER_SECOND / sysconf(_SC_CLK_TCK);
}

struct proc_path {
	char text[48];
};

static struct proc_path path_of(pid_t pid, const char *name)
{
	struct proc_path path;

	snprintf(path.text, sizeof(path.text), "/proc/%d/%s", (int)pid, name);
	return path;
}

int procfs_open(pid_t pid, const char *name)
{
	return open(path_of(pid, name).text, O_RDONLY | O_CLOEXEC);
}

static bool read_text(int fd, char *text, size_t size)
{
	const ssize_t length = pread(fd, text, size - 1, 0);

	text[length > 0 ? length : 0] = '\0';
	return length > 0;
}

bool procfs_read_stat(pid_t pid, struct procfs_stat *stat)
{
	const int fd = procfs_open(pid, "stat");
	const char *fields[FIELD_EXIT_CODE + 1];
	char text[1024];

	if (fd == -1)
		return false;
	read_text(fd, text, sizeof(text));
	close(fd);

	/* The name is in parentheses, and may hold any character. */
	char *name = strchr(text, '('), *rest = strrchr(text, ')');

	if (name == NULL || rest == NULL || rest[1] == '\0')
		return false;
	*rest = '\0';
	rest += 2;
	for (size_t i = FIELD_STATE; i < COUNT_OF(fields); i++)
		fields[i] = rest != NULL ? strsep(&rest, " ") : "0";
	*stat = (struct procfs_stat){
		.parent = (pid_t)strtol(fields[FIELD_PARENT], NULL, 10),
		.only_forked = strtoul(fields[FIELD_FLAGS], NULL, 10) & FORKED_WITHOUT_EXEC,
		.started_ns = strtoll(fields[FIELD_START], NULL, 10) * procfs_tick_ns(),
		.wait_status = *fields[FIELD_STATE] == 'Z' && *fields[FIELD_SHOWN] != '0'
				       ? (int)strtol(fields[FIELD_EXIT_CODE], NULL, 10)
				       : -1,
	};
	strlcpy(stat->name, name + 1, sizeof(stat->name));
	return true;
}

/* The keys come in a fixed order, so each search goes on from the one before. */
static int64_t next_number(const char **at, const char *key)
{
	const char *found = strstr(*at, key);

	if (found == NULL)
		return 0;
	*at = found;
	return strtoll(found + strlen(key), NULL, 10);
}

bool procfs_read_status(int fd, struct procfs_status *status)
{
	char text[4096];
	const char *at = text;

	if (!read_text(fd, text, sizeof(text)))
		return false;
	status->running = strstr(text, "\nState:\tR") != NULL;
	status->peak = next_number(&at, "\nVmHWM:") * 1024;
	status->resident = next_number(&at, "\nVmRSS:") * 1024;
	status->program =
		hash_bytes(text, strcspn(text, "\n"), (uint64_t)next_number(&at, "\nVmExe:"));
	status->threads = (uint32_t)next_number(&at, "\nThreads:");
	return true;
}

static int64_t read_clock(pid_t pid, enum cpu_clock clock)
{
	struct timespec time;

	if (clock_gettime((clockid_t)(~(unsigned)pid << 3 | clock), &time) == -1)
		return -1;
	return time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

int64_t procfs_cpu_time(pid_t pid)
{
	return read_clock(pid, SCHEDULED);
}

void procfs_read_split(pid_t pid, struct procfs_cpu *cpu)
{
	const int64_t user = read_clock(pid, SAMPLED_USER);
	const int64_t both = read_clock(pid, SAMPLED_USER_AND_SYSTEM);

	if (user >= 0 && both >= user) {
		cpu->sampled_user = user;
		cpu->sampled = both;
	}
}

bool procfs_read_words(pid_t pid, const char *name, struct strings *words)
{
	const int fd = procfs_open(pid, name);
	struct string_builder text = { 0 };
	char block[16384];
	ssize_t length;

	if (fd == -1)
		return false;
	do {
		length = read(fd, block, sizeof(block));
		if (length > 0)
			string_builder_add_bytes(&text, block, (size_t)length);
	} while (length == sizeof(block));
	close(fd);
	for (size_t at = 0; at < text.length; at += strlen(text.text + at) + 1)
		strings_take(words, xstrdup(text.text + at));
	free(text.text);
	return length >= 0;
}

char *procfs_read_link(pid_t pid, const char *name)
{
	char target[PATH_MAX];
	const ssize_t length = readlink(path_of(pid, name).text, target, sizeof(target));

	return length > 0 ? xstrndup(target, (size_t)length) : xstrdup("");
}

int procfs_open_pidfd(pid_t pid)
{
	return (int)syscall(SYS_pidfd_open, pid, 0);
}

int procfs_reaped_status(int pidfd)
{
	struct pidfd_facts facts = { .mask = FACT_OF_EXIT };

	return ioctl(pidfd, GET_PIDFD_FACTS, &facts) == 0 && facts.mask & FACT_OF_EXIT
		       ? facts.wait_status
		       : -1;
}
