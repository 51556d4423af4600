#include "recorder/llvm/profiler/check.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/job.h"
#include "recorder/llvm/job_file.h"
#include "recorder/llvm/profiler/mirror.h"
#include "recorder/llvm/profiler/profiler.h"

/* The child's exit status is this plus an eighth of the layout. No compiler exits so by itself. */
#define STATUS_PASSED 160
#define LARGEST_LAYOUT 248
#define TRIAL_CPU_SECONDS 20
#define NO_VERDICT UINT_MAX

static uint64_t add_identity(uint64_t hash, const void *address)
{
	const char *file = address != NULL ? host_file(address) : NULL;
	struct stat status = { 0 };

	if (file != NULL)
		stat(file, &status);

	const uint64_t parts[] = { status.st_dev, status.st_ino, (uint64_t)status.st_size,
				   (uint64_t)status.st_mtim.tv_sec,
				   (uint64_t)status.st_mtim.tv_nsec };

	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		hash = (hash ^ parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
		hash ^= hash >> 32;
	}
	return hash;
}

/* Leaves the path empty if there is no such folder. */
static void name_verdict(char path[PATH_MAX], const char *folder, const char *below, uint64_t key)
{
	if (folder == NULL || folder[0] != '/' ||
	    snprintf(path, PATH_MAX, "%s%s/llvm-%016" PRIx64, folder, below, key) >= PATH_MAX)
		path[0] = '\0';
}

/* A verdict is the text of a link, which comes into being whole. */
static unsigned read_verdict(const char *path)
{
	char text[8] = "";

	if (readlink(path, text, sizeof(text) - 1) <= 0)
		return NO_VERDICT;

	const unsigned long layout = strtoul(text, NULL, 10);

	return layout <= LARGEST_LAYOUT ? (unsigned)layout : NO_VERDICT;
}

static bool write_verdict(char *path, unsigned layout)
{
	char text[16];

	for (char *slash = path; *path != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
		*slash = '\0';
		mkdir(path, 0700);
		*slash = '/';
	}
	snprintf(text, sizeof(text), "%u", layout);
	return symlink(text, path) == 0 || errno == EEXIST;
}

/* So that it says nothing, reads nothing, and leaves nothing if it crashes. */
static void isolate_child(void)
{
	const int null = open("/dev/null", O_RDWR);

	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (dup2(null, fd) == -1)
			check_fail();
	setenv(JOB_OWN_VARIABLE, "1", 1);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	setrlimit(RLIMIT_CPU, &(struct rlimit){ TRIAL_CPU_SECONDS, TRIAL_CPU_SECONDS });
}

static unsigned run_trial(void (*trial)(void))
{
	struct sigaction before;
	int status = 0;

	/* A build that ignores the signal would lose the child's status. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &before);

	const pid_t child = fork();

	if (child == 0) {
		isolate_child();
		trial();
		check_fail();
	}
	if (child != -1)
		TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	sigaction(SIGCHLD, &before, NULL);
	if (!WIFEXITED(status) || WEXITSTATUS(status) < STATUS_PASSED ||
	    WEXITSTATUS(status) > STATUS_PASSED + LARGEST_LAYOUT / 8)
		return PROFILER_UNKNOWN;
	return (unsigned)(WEXITSTATUS(status) - STATUS_PASSED) * 8;
}

unsigned check_program(void (*trial)(void), const void *library)
{
	const void *const parts[] = { host_program(), profiler_library(), library,
				      (const void *)&profiler_stack };
	char lasting[PATH_MAX], passing[PATH_MAX];
	uint64_t key = 0;

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		key = add_identity(key, parts[i]);
	name_verdict(lasting, secure_getenv("XDG_CACHE_HOME"), "/ptview", key);
	if (lasting[0] == '\0')
		name_verdict(lasting, secure_getenv("HOME"), "/.cache/ptview", key);
	name_verdict(passing, job_file_folder(), "", key);

	unsigned layout = read_verdict(lasting);

	if (layout == NO_VERDICT)
		layout = read_verdict(passing);
	if (layout != NO_VERDICT)
		return layout;
	layout = run_trial(trial);
	/* A failure may be the machine's, so it lasts only for this recording. */
	if (layout == PROFILER_UNKNOWN || !write_verdict(lasting, layout))
		write_verdict(passing, layout);
	return layout;
}

unsigned check_mirror(void)
{
	const unsigned layout = profiler_probe();

	if (layout == PROFILER_UNKNOWN || !mirror_install(layout) || !mirror_probe())
		check_fail();
	return layout;
}

void check_pass(unsigned layout)
{
	_exit(STATUS_PASSED + (int)layout / 8);
}

void check_fail(void)
{
	_exit(EXIT_FAILURE);
}
