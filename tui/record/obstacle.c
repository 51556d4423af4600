#include "tui/record/obstacle.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/llvm/job.h"
#include "tui/record/lto_link.h"

#define OWN_OUTPUT "-fplugin-arg-ptrec-out="

/* `entry` begins with NAME=. NULL if the variable is not set. */
static const char *value_of(const struct strings *environment, const char *entry)
{
	const size_t length = strcspn(entry, "=") + 1;

	for (size_t i = 0; i < environment->count; i++)
		if (strncmp(environment->items[i], entry, length) == 0)
			return environment->items[i] + length;
	return NULL;
}

static bool is_another_users(pid_t pid)
{
	const int fd = procfs_open(pid, ".");
	struct stat status;
	const bool other = fd != -1 && fstat(fd, &status) == 0 && status.st_uid != geteuid();

	if (fd != -1)
		close(fd);
	return other;
}

static char *describe_inner_recording(const char *traces)
{
	char *link = xasprintf("%s/../" OBSTACLE_OUTPUT_LINK, traces);
	char output[PATH_MAX] = "its own trace";
	const ssize_t length = readlink(link, output, sizeof(output) - 1);

	if (length > 0)
		output[length] = '\0';
	free(link);
	return xasprintf(
		"another ptview record ran inside this one, and wrote to %s; open that too",
		output);
}

/* Each variable that names the workspace leads one family of compilers to it. */
static char *check_variables(const struct strings *environment, const struct workspace *workspace,
			     bool is_clang)
{
	for (size_t i = 0; i < workspace->environment.count; i++) {
		const char *entry = workspace->environment.items[i];
		const char *value = value_of(environment, entry);

		if (strstr(entry, workspace->folder) != NULL &&
		    starts_with(entry, "COMPILER_PATH=") != is_clang &&
		    (value == NULL || strstr(value, workspace->folder) == NULL))
			return xasprintf(
				"the build sets its own %.*s; add to that variable instead "
				"of replacing it",
				(int)strcspn(entry, "="), entry);
	}
	return NULL;
}

/* The hook records any program that it is preloaded into. */
static char *advise_preloading(const struct strings *environment, const char *reason)
{
	const char *preloaded = value_of(environment, "LD_PRELOAD=");

	if (preloaded != NULL && strstr(preloaded, JOB_HOOK) != NULL)
		return NULL;

	char *hook = workspace_library(JOB_HOOK);
	char *obstacle = xasprintf("%s, or put 'env LD_PRELOAD=%s' before the build's command",
				   reason, hook != NULL ? hook : JOB_HOOK);

	free(hook);
	return obstacle;
}

/* `needs_preload` is the reason and a remedy, for a process that no other variable can reach. */
static char *check_environment(pid_t pid, const struct workspace *workspace, bool is_clang,
			       const char *needs_preload)
{
	struct strings environment = { 0 };
	char *obstacle = NULL;

	if (!procfs_read_words(pid, "environ", &environment))
		return NULL;

	const char *traces = value_of(&environment, "PTREC_OUT=");

	if (traces == NULL)
		obstacle =
			xstrdup("the build cleared the compiler's environment, as env -i does; "
				"keep the environment, or run ptview record after it is cleared");
	else if (strstr(traces, WORKSPACE_PREFIX) != NULL &&
		 !starts_with(traces, workspace->folder))
		obstacle = describe_inner_recording(traces);
	else if (needs_preload != NULL)
		obstacle = advise_preloading(&environment, needs_preload);
	else
		obstacle = check_variables(&environment, workspace, is_clang);
	strings_free(&environment);
	return obstacle;
}

static char *check_options(const char *command, const struct workspace *workspace)
{
	const char *output = strstr(command, OWN_OUTPUT);

	if (output != NULL && !starts_with(output += strlen(OWN_OUTPUT), workspace->folder))
		return xasprintf("the build gives the plugin its own out=%.*s; open that too, or "
				 "leave the argument out",
				 (int)strcspn(output, " "), output);
	if (strstr(command, " -B") != NULL)
		return xstrdup(
			"-B leads GCC straight to its compiler; leave -B out, or load ptrec.so "
			"with -fplugin in the build's own flags");
	return NULL;
}

/* Takes over `obstacle`, which may be NULL. */
static void set_obstacle(struct watched_set *set, uint32_t index, char *obstacle)
{
	set->items[index].obstacle =
		obstacle != NULL ? build_text(set->build, slice_of(obstacle)) : NULL;
	free(obstacle);
}

static char *check_link(const struct watched *process, const struct step *step,
			const struct workspace *workspace)
{
	if (!lto_link_is_recordable(process, step))
		return NULL;

	char *obstacle = check_environment(
		process->pid, workspace, false,
		"lld was run by its path or found through -B, so its link-time "
		"optimisation was out of reach; choose it with -fuse-ld=lld alone");

	/* A process that is ending has no environment left, and then no program either. */
	if (obstacle == NULL || lto_link_is_recordable(process, step))
		return obstacle;
	free(obstacle);
	return NULL;
}

static bool is_second_half(const struct watched *process, const struct step *step)
{
	return process->role == TOOL_CLANG_COMPILER &&
	       strstr(step->command, " -fembed-bitcode") != NULL &&
	       strstr(step->command, JOB_HOOK) == NULL;
}

void obstacle_find(struct watched_set *set, uint32_t index, const struct workspace *workspace,
		   const char *clangs_obstacle)
{
	struct watched *process = &set->items[index];
	const struct step *step = &set->build->steps[index];
	const bool is_clang = step->kind == STEP_COMPILE && process->role != TOOL_GCC_COMPILER;

	if (process->role == TOOL_UNKNOWN) {
		set_obstacle(set, index, check_link(process, step, workspace));
		return;
	}
	if (is_clang && clangs_obstacle != NULL) {
		process->obstacle = clangs_obstacle;
		return;
	}
	/* The driver has the options and the environment that the build gave. */
	if (step->parent != STEP_NONE && set->items[step->parent].role == TOOL_DRIVER) {
		process->obstacle = set->items[step->parent].obstacle;
		if (process->obstacle == NULL && is_second_half(process, step))
			set_obstacle(
				set, index,
				check_environment(
					process->pid, workspace, true,
					"with -fembed-bitcode, Clang generates code in a second "
					"process that loads no plugin; leave the option out"));
		return;
	}

	char *obstacle = is_another_users(process->pid)
				 ? xstrdup("the compiler ran as another user; run ptview record as "
					   "that user")
				 : check_environment(process->pid, workspace, is_clang, NULL);

	if (obstacle == NULL && !is_clang)
		obstacle = check_options(step->command, workspace);
	set_obstacle(set, index, obstacle);
}
