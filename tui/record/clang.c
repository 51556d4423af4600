#include "tui/record/clang.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tui/record/record.h"

#define HOOK "ptrec-clang.so"
#define CONFIGS "clang"
#define CONFIG_FILE CONFIGS "/ptview.cfg"
#define UNTOUCHED_LOG "untouched.csv"

/* A Clang that is reached logs nowhere, by its configuration: so the log holds all the others. */
static bool can_log_untouched(void)
{
	return getenv("CC_PRINT_PROC_STAT") == NULL;
}

static int write_config(const char *path, const char *hook, uint32_t granularity_us)
{
	FILE *file = fopen(path, "we");

	if (file == NULL)
		return -1;
	/* In a process of its own, the compiler's argv names its source. */
	fputs("-fno-integrated-cc1\n" JOB_TRACE_OPTION JOB_TRACE_PATH "\n-fplugin=", file);
	for (const char *at = hook; *at != '\0'; at++)
		fprintf(file, isalnum((unsigned char)*at) || *at == '/' ? "%c" : "\\%c", *at);
	if (granularity_us != RECORD_DEFAULT_GRANULARITY_US)
		fprintf(file, "\n-ftime-trace-granularity=%" PRIu32, granularity_us);
	fputs(can_log_untouched() ? "\n-fproc-stat-report=/dev/null\n" : "\n", file);
	return fclose(file);
}

static int add_config_name(const struct workspace *workspace, const char *name)
{
	char *path = xasprintf("%s/" CONFIGS "/%s.cfg", workspace->folder, name);
	const int result = access(path, F_OK) == 0 ? 0 : symlink(basename(CONFIG_FILE), path);

	free(path);
	return result;
}

/* A leading # keeps Clang from printing its edits. Those of the user come after this one. */
static void add_option(struct workspace *workspace, const char *option, const char *name)
{
	const char *others = getenv("CCC_OVERRIDE_OPTIONS");

	strings_add(&workspace->environment, "CCC_OVERRIDE_OPTIONS=#^%s%s/%s %s", option,
		    workspace->folder, name, others != NULL ? others + (others[0] == '#') : "");
}

/* Takes a name that hides no file of the user's. Naming the file outright fails an old Clang. */
static int offer_config(struct clang_setup *setup, struct workspace *workspace)
{
	const struct found_clangs *clangs = &setup->clangs;
	const unsigned each = CONFIG_BY_NAME | CONFIG_BY_TARGET;
	int result = 0;

	if (clangs->refuses_hook) {
		setup->obstacle = "one on PATH or in the command cannot load " HOOK "; use another";
	} else if (!clangs->has_old &&
		   (clangs->taken & CONFIG_BY_BOTH || (clangs->taken & each) == each)) {
		add_option(workspace, "--config=", CONFIG_FILE);
	} else if (!(clangs->taken & CONFIG_BY_NAME)) {
		setup->hides = CONFIG_BY_NAME;
		result =
			add_config_name(workspace, "clang") | add_config_name(workspace, "clang++");
	} else if (!(clangs->taken & CONFIG_BY_TARGET)) {
		setup->hides = CONFIG_BY_TARGET;
		for (size_t i = 0; i < clangs->targets.count; i++)
			result |= add_config_name(workspace, clangs->targets.items[i]);
	} else {
		setup->obstacle = "it has configuration files of its own, and the way round them "
				  "would fail the Clang before 16 that is also here; take that "
				  "one off PATH";
	}
	if (setup->hides != 0)
		add_option(workspace, "--config-user-dir=", CONFIGS);
	return result;
}

int clang_prepare(struct clang_setup *setup, struct workspace *workspace, char *const *argv,
		  uint32_t granularity_us)
{
	const char *hook = setup->clangs.hook = workspace_library(HOOK);

	if (can_log_untouched()) {
		strings_add(&workspace->environment, "CC_PRINT_PROC_STAT=1");
		strings_add(&workspace->environment, "CC_PRINT_PROC_STAT_FILE=%s",
			    workspace_path(workspace, UNTOUCHED_LOG));
	}
	if (hook == NULL) {
		setup->obstacle =
			"there is no " HOOK " beside ptview or in ../lib/ptview; install it again";
		return 0;
	}
	strings_add(&workspace->environment, JOB_FOLDER_VARIABLE "=%s", workspace->folder);
	find_clang_likely(&setup->clangs, argv);
	if (mkdir(workspace_path(workspace, JOB_JOBS), 0700) == -1 ||
	    mkdir(workspace_path(workspace, CONFIGS), 0700) == -1 ||
	    write_config(workspace_path(workspace, CONFIG_FILE), hook, granularity_us) != 0 ||
	    offer_config(setup, workspace) != 0)
		return -1;
	return 0;
}

/* Each line begins with the name of a program that a driver ran, which may be the linker. */
static bool any_ran_untouched(const char *log)
{
	FILE *file = fopen(log, "re");
	char *line = NULL;
	size_t capacity = 0;
	bool found = false;

	if (file == NULL)
		return false;
	while (!found && getline(&line, &capacity, file) > 0)
		found = memmem(line, strcspn(line, ","), "clang", strlen("clang")) != NULL;
	free(line);
	fclose(file);
	return found;
}

static const char *obstacle_of(const struct clang_setup *setup)
{
	if (setup->obstacle != NULL)
		return setup->obstacle;
	if (setup->clangs.taken & CONFIG_BY_BOTH && setup->clangs.has_old)
		return "it is older than 16, or has a configuration file of its own; use Clang 16 "
		       "or later with no older one on PATH";
	return "it is older than 16, or reads other configuration; use Clang 16 or later";
}

void clang_explain(struct clang_setup *setup, struct workspace *workspace, const struct jobs *jobs,
		   struct strings *notes)
{
	if (any_ran_untouched(workspace_path(workspace, UNTOUCHED_LOG)))
		strings_add(notes,
			    "a Clang ran untouched: %s, or compile with -ftime-trace and open the "
			    "build folder",
			    obstacle_of(setup));
	for (size_t i = 0; i < jobs->count; i++) {
		const char *program = jobs->items[i].program;

		if (!strings_contain(&setup->clangs.programs, program) &&
		    (find_clang_inspect(&setup->clangs, program) & setup->hides) != 0)
			strings_add(
				notes,
				"%s may have run without its own configuration file, as it was "
				"not foreseen; name it in $CC or put it on PATH, and build again",
				program);
	}
}

void clang_free(struct clang_setup *setup)
{
	find_clang_free(&setup->clangs);
}
