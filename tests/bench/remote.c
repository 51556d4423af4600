#include "tests/bench/remote.h"

#include <err.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/median.h"
#include "common/base/monotonic.h"

#define ROUNDS 5
#define QUIET_MS 60
#define PATIENCE_MS 120000

double now_ms(void)
{
	return (double)monotonic_ns() / 1e6;
}

struct remote remote_start(char *const *argv)
{
	struct remote remote;

	remote.pid = forkpty(&remote.terminal, NULL, NULL,
			     &(struct winsize){ .ws_row = 50, .ws_col = 200 });
	if (remote.pid == -1)
		err(2, "forkpty");
	if (remote.pid == 0) {
		setenv("TERM", "xterm-256color", 1);
		setenv("LC_ALL", "C.UTF-8", 1);
		execvp(argv[0], argv);
		err(2, "%s", argv[0]);
	}
	return remote;
}

void remote_press(const struct remote *remote, const char *keys)
{
	if (file_write_all(remote->terminal, keys, strlen(keys)) == -1)
		err(2, "cannot press a key");
}

/* 0 if nothing came in time. */
static size_t receive(const struct remote *remote, char *buffer, size_t size, int timeout)
{
	if (poll(&(struct pollfd){ .fd = remote->terminal, .events = POLLIN }, 1, timeout) != 1)
		return 0;

	const ssize_t got = read(remote->terminal, buffer, size);

	if (got <= 0)
		errx(2, "the viewer has gone");
	return (size_t)got;
}

void remote_await(const struct remote *remote, const char *text)
{
	const size_t wanted = strlen(text);
	char buffer[8192];
	size_t length = 0;

	while (memmem(buffer, length, text, wanted) == NULL) {
		const size_t kept = length < wanted ? length : wanted;

		memmove(buffer, buffer + length - kept, kept);
		length = kept + receive(remote, buffer + kept, sizeof(buffer) - kept, PATIENCE_MS);
		if (length == kept)
			errx(2, "the viewer never drew \"%s\"", text);
	}
}

double remote_settle(const struct remote *remote, int quiet)
{
	char buffer[8192];
	double last = 0;

	while (receive(remote, buffer, sizeof(buffer), quiet) > 0)
		last = now_ms();
	return last;
}

double remote_cpu_ms(const struct remote *remote)
{
	struct timespec used;
	clockid_t clock;

	if (clock_getcpuclockid(remote->pid, &clock) != 0 || clock_gettime(clock, &used) == -1)
		errx(2, "cannot read the viewer's CPU time");
	return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

double remote_stop(const struct remote *remote)
{
	struct rusage usage;

	kill(remote->pid, SIGKILL);
	if (wait4(remote->pid, NULL, 0, &usage) == -1)
		err(2, "wait");
	close(remote->terminal);
	return (double)usage.ru_maxrss * 1024 / 1e6;
}

double remote_slowest_key(const struct remote *remote, const char *keys)
{
	double times[REMOTE_MAX_KEYS][ROUNDS], slowest = 0;

	remote_settle(remote, 4 * QUIET_MS);
	for (size_t round = 0; round < ROUNDS; round++) {
		for (size_t i = 0; keys[i] != '\0'; i++) {
			const double start = now_ms(), cpu = remote_cpu_ms(remote);

			remote_press(remote, (char[]){ keys[i], '\0' });

			/* CPU time catches a key that draws only after QUIET_MS. */
			const double drawn = remote_settle(remote, QUIET_MS) - start,
				     used = remote_cpu_ms(remote) - cpu;

			times[i][round] = drawn > used ? drawn : used;
		}
	}
	for (size_t i = 0; keys[i] != '\0'; i++)
		if (median(times[i], ROUNDS) > slowest)
			slowest = median(times[i], ROUNDS);
	return slowest;
}
