/*
 * The program that GCC runs in place of cc1 and the like during a recording. It becomes the real
 * one, with the plugin if it can. It is not part of ptview, as loading ptview's libraries would
 * take longer than all its work.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/map.h"
#include "common/base/strings.h"
#include "recorder/gcc/redirect.h"
#include "recorder/llvm/job.h"
#include "tui/record/base/program_output.h"
#include "tui/record/base/source_names.h"
#include "tui/record/base/untouched.h"
#include "tui/record/compilers/gcc.h"
#include "tui/record/compilers/gcc_plugin.h"

#define PLUGIN "ptrec.so"

static uint64_t hash_text(const char *text, uint64_t seed)
{
	return text != NULL ? hash_bytes(text, strlen(text) + 1, seed) : seed + 1;
}

/* A hash of all that decides which program the driver finds. */
static uint64_t search_key(const char *driver, const char *name, const char *directory)
{
	static const char *const variables[] = { "PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX" };
	uint64_t key = hash_text(name, hash_text(driver, 0));

	for (size_t i = 0; i < COUNT_OF(variables); i++)
		key = hash_text(getenv(variables[i]), key);
	return driver[0] != '/' && strchr(driver, '/') != NULL ? hash_text(directory, key) : key;
}

/* Each driver is asked once in a recording. A link holds the answer, as it appears whole. */
static char *find_real_program(const char *workspace, const char *driver, const char *name,
			       const char *directory)
{
	char *link =
		xasprintf("%s/program-%" PRIx64, workspace, search_key(driver, name, directory));
	char *path = file_read_link(link);

	if (path == NULL) {
		char *option = xasprintf("-print-prog-name=%s", name);

		path = program_output((const char *const[]){ driver, option, NULL });
		path[strcspn(path, "\n")] = '\0';
		if (path[0] == '/')
			(void)!symlink(path, link); /* if it cannot be kept, it is asked again */
		free(option);
	}
	free(link);
	if (path[0] != '\0')
		return path;
	free(path);
	return xstrdup(name);
}

static const char *option_value(char **argv, const char *option)
{
	for (; *argv != NULL; argv++) {
		if (strcmp(*argv, option) == 0 && argv[1] != NULL)
			return argv[1];
	}
	return "";
}

/* The driver passes the source before -dumpbase, and its suffix as -dumpbase-ext. */
static const char *source_of(char **argv)
{
	const char *suffix = option_value(argv, "-dumpbase-ext");
	const char *source = option_value(argv, "-dumpbase");

	for (argv++; suffix[0] != '\0' && *argv != NULL && strcmp(*argv, "-dumpbase") != 0;
	     argv++) {
		if (**argv != '-' && ends_with(*argv, suffix))
			source = *argv;
	}
	return source;
}

/* Not when only preprocessing, nor for a probe, nor if the build loads the plugin itself. */
static bool wants_plugin(char **argv, const char *directory)
{
	for (char **at = argv + 1; *at != NULL; at++) {
		if (strcmp(*at, "-E") == 0 || strcmp(*at, "-fplugin=ptrec") == 0 ||
		    strcmp(*at, "-fplugin=" PLUGIN) == 0 ||
		    (starts_with(*at, "-fplugin=") && ends_with(*at, "/" PLUGIN)))
			return false;
	}
	return !source_names_is_probe(directory, source_of(argv));
}

static void add_plugin(struct strings *command, const char *workspace, const char *driver,
		       const char *directory)
{
	char *plugin = gcc_plugin_find(workspace, driver, command->items[0]);
	char *detail = xasprintf("%s/" GCC_DETAIL, workspace);

	if (plugin[0] == '/') {
		strings_add(command, "-fplugin=%s", plugin);
		strings_add(command, "-fplugin-arg-ptrec-out=%s/" JOB_TRACES, workspace);
		if (access(detail, F_OK) == 0)
			strings_add(command, "-fplugin-arg-ptrec-detail");
	} else {
		char *reason = xasprintf("%s ran untouched: %s", basename(driver), plugin);

		untouched_note(workspace, getpid(), directory, source_of(command->items), reason);
		free(reason);
	}
	free(detail);
	free(plugin);
}

int main(int argc, char **argv)
{
	const char *named_driver = getenv("COLLECT_GCC");
	const char *driver = named_driver != NULL ? named_driver : "gcc";
	/* Under redirect.so, argv[0] is the real program and not this link. */
	const char *link = (const char *)getauxval(AT_EXECFN);
	char *workspace = xasprintf("%.*s..", (int)(basename(link) - link), link);
	char *directory = getcwd(NULL, 0);
	struct strings command = { 0 };

	if (directory == NULL)
		directory = xstrdup("");
	workspace_forget_wrappers();
	unsetenv(REDIRECT_VARIABLE);
	strings_take(&command,
		     strcmp(argv[0], link) != 0
			     ? xstrdup(argv[0])
			     : find_real_program(workspace, driver, basename(link), directory));
	for (int i = 1; i < argc; i++)
		strings_add(&command, "%s", argv[i]);
	if (wants_plugin(argv, directory))
		add_plugin(&command, workspace, driver, directory);
	free(workspace);
	free(directory);
	execvp(command.items[0], command.items);
	fprintf(stderr, "%s: cannot execute '%s': %s\n", driver, command.items[0], strerror(errno));
	strings_free(&command);
	return EXIT_FAILURE;
}
