#include "recorder/gcc/unit/driver.h"

/* The whole of a file under /proc/PID, with NULs turned into `separator`; or null. */
static char *read_process_file(long pid, const char *name, char separator)
{
	char path[64];
	size_t length = 0, capacity = 0;
	char *text = nullptr;
	ssize_t count;

	snprintf(path, sizeof(path), "/proc/%ld/%s", pid, name);
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd == -1)
		return nullptr;
	do {
		if (length + 1 >= capacity)
			text = XRESIZEVEC(char, text, capacity = 2 * capacity + 8192);
		count = read(fd, text + length, capacity - length - 1);
		length += static_cast<size_t>(MAX(count, 0));
	} while (count > 0);
	close(fd);
	length -= length > 0 && text[length - 1] == '\0';
	text[length] = '\0';
	for (char *at = text + strlen(text); at < text + length; at += strlen(at))
		*at = separator;
	return text;
}

/* The driver sets COLLECT_GCC for all below it. /proc shows what a process had at its start. */
static bool is_below_driver(long pid)
{
	char *environment = read_process_file(pid, "environ", '\n');
	const bool below = environment != nullptr &&
			   (strncmp(environment, "COLLECT_GCC=", strlen("COLLECT_GCC=")) == 0 ||
			    strstr(environment, "\nCOLLECT_GCC=") != nullptr);

	free(environment);
	return below;
}

static bool read_status(long pid, long *parent, unsigned long long *start)
{
	char *status = read_process_file(pid, "stat", ' ');
	const char *after_name = status != nullptr ? strrchr(status, ')') : nullptr;
	const bool sound = after_name != nullptr &&
			   sscanf(after_name,
				  ") %*c %ld %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s "
				  "%*s %*s %*s %*s %llu",
				  parent, start) == 2;

	free(status);
	return sound;
}

driver_process driver_find()
{
	long pid = getenv("COLLECT_GCC") != nullptr ? getppid() : getpid();
	long parent = 0;
	unsigned long long start = 0;

	while (read_status(pid, &parent, &start) && parent > 0 && is_below_driver(pid))
		pid = parent;
	return { xasprintf("gcc-%ld-%llu.", pid, start), read_process_file(pid, "cmdline", ' ') };
}
