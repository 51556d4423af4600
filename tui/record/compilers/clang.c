#include "tui/record/compilers/clang.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tui/record/compilers/find_clang.h"
#include "tui/record/compilers/lld.h"

#define CONFIG_FILE "clang.cfg"

/* The path goes into lists that are split at spaces and colons. NULL if there is no hook. */
static char *usable_hook(struct workspace *workspace)
{
	char *hook = workspace_library(JOB_HOOK);

	if (hook == NULL || strpbrk(hook, " :") == NULL)
		return hook;

	const char *link = workspace_path(workspace, JOB_HOOK);
	const bool linked = symlink(hook, link) == 0;

	free(hook);
	return linked ? xstrdup(link) : NULL;
}

static int write_config(const char *path, const char *hook)
{
	FILE *file = fopen(path, "we");

	if (file == NULL)
		return -1;
	fputs("-Xclang -load -Xclang ", file);
	for (const char *at = hook; *at != '\0'; at++)
		fprintf(file, isalnum((unsigned char)*at) || *at == '/' ? "%c" : "\\%c", *at);
	fputc('\n', file);
	return fclose(file);
}

/*
 * Each ^ puts one argument first, so they stand in reverse. They must draw no warning where nothing
 * is compiled. An old Clang has no option for that, but allows it in a configuration file.
 */
static char *edits_for(struct workspace *workspace, const char *hook, bool has_old)
{
	if (!has_old)
		return xasprintf("^--end-no-unused-arguments ^%s ^-Xclang ^-load ^-Xclang "
				 "^--start-no-unused-arguments",
				 hook);

	const char *config = workspace_path(workspace, CONFIG_FILE);

	return write_config(config, hook) == 0 ? xasprintf("^%s ^--config", config) : NULL;
}

/* A leading # keeps Clang from printing its edits. Those of an outer recording are replaced. */
static void set_edits(struct workspace *workspace, const char *edits)
{
	const char *given = getenv("CCC_OVERRIDE_OPTIONS"), *outer = getenv(JOB_EDITS_VARIABLE);
	const char *others = given == NULL ? "" : given + (given[0] == '#');

	if (outer != NULL && starts_with(others, outer))
		others += strlen(outer);
	strings_add(&workspace->environment, "CCC_OVERRIDE_OPTIONS=#%s %s", edits, others);
	strings_add(&workspace->environment, JOB_EDITS_VARIABLE "=%s", edits);
}

static int reach_clang(struct clang_setup *setup, struct workspace *workspace, char *const *argv,
		       const char *hook)
{
	const struct found_clangs found = find_clang_likely(argv);

	if (found.without_plugins != NULL) {
		setup->obstacle =
			xasprintf("%s cannot load a plugin, so every Clang was left alone; "
				  "keep it off PATH and out of the command, CC and CXX",
				  found.without_plugins);
		free(found.without_plugins);
		return 0;
	}

	char *edits = edits_for(workspace, hook, found.has_old);

	if (edits == NULL)
		return -1;
	set_edits(workspace, edits);
	free(edits);
	return 0;
}

int clang_prepare(struct clang_setup *setup, struct workspace *workspace, char *const *argv,
		  uint32_t granularity_us)
{
	char *hook = usable_hook(workspace);

	if (hook == NULL) {
		setup->obstacle = xstrdup("there is no " JOB_HOOK
					  " beside ptview or in ../lib/ptview; install it again");
		return 0;
	}
	strings_add(&workspace->environment, JOB_FOLDER_VARIABLE "=%s", workspace->folder);
	strings_add(&workspace->environment, JOB_GRANULARITY_VARIABLE "=%" PRIu32, granularity_us);

	const bool failed = mkdir(workspace_path(workspace, JOB_JOBS), 0700) == -1 ||
			    lld_prepare(workspace, hook) == -1 ||
			    reach_clang(setup, workspace, argv, hook) == -1;

	free(hook);
	return failed ? -1 : 0;
}

void clang_explain(const struct jobs *jobs, struct strings *notes)
{
	for (size_t i = 0; i < jobs->count; i++) {
		const struct job *job = &jobs->items[i];

		if (job->fallback == NULL)
			continue;

		char *note = xasprintf("%s %s, so its time trace was used: within a unit, only "
				       "elapsed time is known",
				       job->compiler, job->fallback);

		if (!strings_contain(notes, note))
			strings_add(notes, "%s", note);
		free(note);
	}
}

void clang_free(struct clang_setup *setup)
{
	free(setup->obstacle);
}
