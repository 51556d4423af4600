#include "recorder/llvm/clang/restart.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "recorder/llvm/host.h"
#include "recorder/llvm/job.h"

#define DRY_RUN_VARIABLE "PTVIEW_CLANG_DRY_RUN"
#define DRY_RUN_FD 3
#define END_OF_JOB "\n"
#define UNIT_HASH "-cuid=" /* of the command line, in CUDA and HIP */

/* The driver puts its command line in the word after one of these. */
static const char *const with_command[] = { "-record-command-line", "-dwarf-debug-flags" };

/* The file that -MJ names, or NULL. */
static const char *database_of(const struct arguments *arguments)
{
	static struct words expanded;

	if (expanded.count == 0)
		expanded = words_expand(&arguments->command);

	const char *joined = words_value(&expanded, "-MJ");

	return joined != NULL && *joined == '\0' ? words_after(&expanded, "-MJ") : joined;
}

static bool driver_copied_command(const struct arguments *arguments)
{
	for (size_t i = 0; i < COUNT_OF(with_command); i++)
		if (words_have(&arguments->compiler, with_command[i]))
			return true;
	return words_value(&arguments->compiler, UNIT_HASH) != NULL ||
	       database_of(arguments) != NULL;
}

bool restart_is_needed(const struct arguments *arguments)
{
	const struct words *compiler = &arguments->compiler;
	const char *loaded = words_after(compiler, "-load");

	if (loaded == NULL || getenv(JOB_EDITS_VARIABLE) == NULL)
		return false;
	return driver_copied_command(arguments) || words_have(compiler, "-gcodeview") ||
	       words_value(compiler, "-fembed-bitcode") != NULL;
}

/* Leaves the user's own edits. */
static void forget_edits(void)
{
	const char *edits = getenv(JOB_EDITS_VARIABLE), *all = getenv("CCC_OVERRIDE_OPTIONS");
	char *rest = all != NULL && edits != NULL ? strdup(all) : NULL;
	char *found = rest != NULL ? strstr(rest, edits) : NULL;

	if (found != NULL) {
		memmove(found, found + strlen(edits), strlen(found + strlen(edits)) + 1);
		setenv("CCC_OVERRIDE_OPTIONS", rest, 1);
	}
	free(rest);
	unsetenv(JOB_EDITS_VARIABLE);
}

static void preload_hook(void)
{
	const char *others = getenv("LD_PRELOAD");
	char *list = NULL;

	if (asprintf(&list, "%s %s", others != NULL ? others : "", host_own_file()) != -1) {
		setenv("LD_PRELOAD", list, 1);
		free(list);
	}
}

void restart_with(const struct words *words)
{
	char program[PATH_MAX] = "";

	/* By its own name, which process lists show. */
	if (words->count > 0 && !words->incomplete &&
	    readlink("/proc/self/exe", program, sizeof(program) - 1) > 0)
		execv(program, (char *const *)words->items);
}

static int hooked_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
			const posix_spawnattr_t *attributes, char *const *argv, char *const *env)
{
	(void)path, (void)actions, (void)attributes, (void)env;
	for (; *argv != NULL; argv++)
		dprintf(DRY_RUN_FD, "%s%c", *argv, '\0');
	dprintf(DRY_RUN_FD, END_OF_JOB "%c", '\0');
	*pid = fork();
	if (*pid == 0)
		_exit(EXIT_SUCCESS);
	return *pid == -1 ? errno : 0;
}

bool restart_serve_dry_run(void)
{
	static const struct host_symbol spawn = HOST_SYMBOL("posix_spawn", hooked_spawn, NULL);

	if (getenv(DRY_RUN_VARIABLE) == NULL)
		return false;
	if (host_redirect(NULL, &spawn, 1) == 0)
		_exit(EXIT_FAILURE);
	return true;
}

/* The jobs that the driver would run, each ended by END_OF_JOB. It writes the file of -MJ too. */
static struct words dry_run(const struct arguments *arguments)
{
	int channel[2];

	if (pipe(channel) == -1)
		return (struct words){ 0 };

	const pid_t child = fork();

	if (child == 0) {
		const int null = open("/dev/null", O_WRONLY);

		dup2(null, STDOUT_FILENO);
		dup2(null, STDERR_FILENO);
		dup2(channel[1], DRY_RUN_FD);
		setenv(DRY_RUN_VARIABLE, "1", 1);
		preload_hook();
		restart_with(&arguments->command);
		_exit(EXIT_FAILURE);
	}
	close(channel[1]);

	const struct words jobs = words_read(channel[0], "");

	if (child != -1)
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
	return jobs;
}

static bool have_same_value(const struct words *left, const struct words *right, const char *option)
{
	const char *lefts = words_after(left, option), *rights = words_after(right, option);

	return lefts != NULL && rights != NULL && strcmp(lefts, rights) == 0;
}

/* A job for this source. Where that is a temporary file, one that came from the same name. */
static struct words find_job(const struct words *jobs, const struct arguments *arguments)
{
	struct words found = { 0 };

	for (size_t start = 0, end = 0; end < jobs->count; end++) {
		if (strcmp(jobs->items[end], END_OF_JOB) != 0)
			continue;

		const struct words job = { .items = jobs->items + start, .count = end - start };

		if (have_same_value(&job, &arguments->compiler, "-main-file-name") &&
		    (found.count == 0 || words_have(&job, arguments->source)))
			found = job;
		start = end + 1;
	}
	return found;
}

/* Unless the same command gives the same hash, it is random or the user's, and must stay. */
static bool has_steady_hash(const struct arguments *arguments)
{
	const char *own = words_value(&arguments->compiler, UNIT_HASH);

	if (own == NULL)
		return false;

	const struct words jobs = dry_run(arguments), job = find_job(&jobs, arguments);
	const char *again = words_value(&job, UNIT_HASH);

	return again != NULL && strcmp(own, again) == 0;
}

/* The driver cannot be started again from here, so a second one is asked what it would pass. */
static void take_back_copies(const struct arguments *arguments, struct words *compiler)
{
	const bool steady_hash = has_steady_hash(arguments);
	const char *database = database_of(arguments);
	struct stat status;

	/* The first driver has it open, and writes it when it ends. */
	if (database != NULL && lstat(database, &status) == 0 && S_ISREG(status.st_mode))
		unlink(database);
	forget_edits();

	const struct words jobs = dry_run(arguments), job = find_job(&jobs, arguments);
	const char *hash = words_value(&job, UNIT_HASH);

	for (size_t i = 1; i < compiler->count; i++) {
		const char **word = &compiler->items[i];

		if (steady_hash && hash != NULL &&
		    strncmp(*word, UNIT_HASH, strlen(UNIT_HASH)) == 0)
			*word = hash - strlen(UNIT_HASH);
		for (size_t j = 0; j < COUNT_OF(with_command); j++)
			if (strcmp(word[-1], with_command[j]) == 0 &&
			    words_after(&job, with_command[j]) != NULL)
				*word = words_after(&job, with_command[j]);
	}
}

/* -working-directory has moved the driver, after it had read the files that these words name. */
static bool is_repeatable(const struct arguments *arguments)
{
	const struct words *command = &arguments->command;
	const char *program = command->count > 0 ? command->items[0] : "";

	if (!words_have(&arguments->compiler, "-working-directory"))
		return true;
	for (size_t i = 1; i < command->count; i++)
		if (command->items[i][0] == '@' && command->items[i][1] != '/')
			return false;
	return (program[0] == '/' || strchr(program, '/') == NULL) &&
	       words_value(command, "--config") == NULL;
}

void restart_unchanged(const struct arguments *arguments, bool with_hook)
{
	struct words compiler = arguments_without_hook(arguments);
	const bool repeatable = is_repeatable(arguments);
	/* A driver that is writing a crash report would only crash again. */
	const bool copied =
		driver_copied_command(arguments) && !words_have(&compiler, "-frewrite-includes");

	if (copied && !repeatable)
		return;
	if (copied && arguments->launch == LAUNCH_BY_DRIVER)
		take_back_copies(arguments, &compiler);
	forget_edits();
	if (with_hook)
		preload_hook();
	restart_with(arguments->launch == LAUNCH_IN_DRIVER && repeatable ? &arguments->command
									 : &compiler);
}
