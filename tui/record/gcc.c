#include "tui/record/gcc.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/map.h"
#include "common/version.h"
#include "recorder/llvm/job.h"
#include "tui/record/process.h"
#include "tui/record/source_names.h"

#define PLUGIN "ptrec.so"
#define WRAPPERS "gcc"

static const char *const programs[] = { "cc1", "cc1plus", "f951", "lto1" };

int gcc_prepare(struct workspace *workspace)
{
	const char *folder = workspace_path(workspace, WRAPPERS);
	const char *others = getenv("COMPILER_PATH");
	char *self = workspace_program();
	int result = self != NULL ? mkdir(folder, 0700) : -1;

	/* Links, as a script could not run from a folder that is mounted noexec. */
	for (size_t i = 0; i < COUNT_OF(programs) && result == 0; i++) {
		char *link = xasprintf("%s/%s", folder, programs[i]);

		result = symlink(self, link);
		free(link);
	}
	free(self);
	strings_add(&workspace->environment, "COMPILER_PATH=%s%s%s", folder,
		    others != NULL ? ":" : "", others != NULL ? others : "");
	return result;
}

static void explain_untouched(const char *driver, struct strings *notes)
{
	char *plugin = workspace_library(PLUGIN);
	char *note = xasprintf(
		"%s ran untouched: %s; build ptview with 'make PLUGIN_GCC=%s', which needs that "
		"GCC's plugin headers, or compile with -ftime-report and open the log",
		driver,
		plugin != NULL ? "the plugin was built for another GCC"
			       : "there is no " PLUGIN " beside ptview or in ../lib/ptview",
		driver);

	if (!strings_contain(notes, note))
		strings_add(notes, "%s", note);
	free(note);
	free(plugin);
}

void gcc_explain(struct workspace *workspace, struct strings *notes)
{
	glob_t found = { 0 };

	glob(workspace_path(workspace, WRAPPERS "/unfit-*"), 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char driver[PATH_MAX] = "";

		if (readlink(found.gl_pathv[i], driver, sizeof(driver) - 1) > 0)
			explain_untouched(driver, notes);
	}
	globfree(&found);
}

bool gcc_is_wrapper(const char *argv0)
{
	for (size_t i = 0; i < COUNT_OF(programs); i++) {
		if (strcmp(basename(argv0), programs[i]) == 0)
			return true;
	}
	return false;
}

/* Also the wrappers of an outer recording, which would lead back here. */
static void forget_wrappers(void)
{
	const char *given = getenv("COMPILER_PATH");
	char *folders = xstrdup(given != NULL ? given : "");
	char *kept = xcalloc(strlen(folders) + 2, 1), *end = kept;

	for (char *rest = folders, *folder; (folder = strsep(&rest, ":")) != NULL;) {
		if (given != NULL && strstr(folder, WORKSPACE_PREFIX) == NULL)
			end += sprintf(end, ":%s", folder);
	}
	if (end != kept)
		setenv("COMPILER_PATH", kept + 1, 1);
	else
		unsetenv("COMPILER_PATH");
	free(kept);
	free(folders);
}

static char *find_real_program(const char *driver, const char *name)
{
	char *option = xasprintf("-print-prog-name=%s", name);

	forget_wrappers();

	char *path = process_output((const char *const[]){ driver, option, NULL }, false);

	free(option);
	path[strcspn(path, "\n")] = '\0';
	if (path[0] != '\0')
		return path;
	free(path);
	return xstrdup(name);
}

/* GCC lists a plugin's version only once the plugin has accepted it. */
static bool accepts_plugin(const char *program, const char *plugin)
{
	char *option = xasprintf("-fplugin=%s", plugin);
	char *answer = process_output(
		(const char *const[]){ program, option, "-version", "--version", NULL }, true);
	const bool accepts = strstr(answer, "ptrec: " PTVIEW_VERSION) != NULL;

	free(answer);
	free(option);
	return accepts;
}

/* Each program is asked once. The answer is kept as a link, which comes into being whole. */
static bool plugin_fits(const char *wrappers, const char *driver, const char *program,
			const char *plugin)
{
	const uint64_t key = hash_bytes(program, strlen(program), 0);
	char *fit = xasprintf("%s/fit-%" PRIx64, wrappers, key);
	char *unfit = xasprintf("%s/unfit-%" PRIx64, wrappers, key);
	struct stat status;
	bool fits = lstat(fit, &status) == 0;

	if (!fits && lstat(unfit, &status) == -1) {
		fits = plugin != NULL && accepts_plugin(program, plugin);
		/* Where the answer cannot be kept, no trace can be either. */
		if (symlink(driver, fits ? fit : unfit) == -1 && errno != EEXIST)
			fits = false;
	}
	free(fit);
	free(unfit);
	return fits;
}

/* Not when only preprocessing, nor for a probe, nor if the build loads the plugin itself. */
static bool wants_plugin(char **argv)
{
	char *directory = getcwd(NULL, 0);
	bool wants = true;

	for (char **at = argv + 1; *at != NULL && wants; at++) {
		if (strcmp(*at, "-E") == 0 || strcmp(*at, "-fplugin=ptrec") == 0)
			wants = false;
		else if (starts_with(*at, "-fplugin="))
			wants = !ends_with(*at, "/" PLUGIN) && strcmp(*at, "-fplugin=" PLUGIN) != 0;
		else if (strcmp(*at, "-dumpbase") == 0 && at[1] != NULL && directory != NULL)
			wants = !source_names_is_probe(directory, at[1]);
	}
	free(directory);
	return wants;
}

int gcc_wrapper_main(int argc, char **argv)
{
	const char *named_driver = getenv("COLLECT_GCC");
	const char *driver = named_driver != NULL ? named_driver : "gcc";
	const char *name = basename(argv[0]);
	char *wrappers = xasprintf("%.*s.", (int)(name - argv[0]), argv[0]);
	char *plugin = workspace_library(PLUGIN);
	struct strings command = { 0 };

	strings_take(&command, find_real_program(driver, name));
	for (int i = 1; i < argc; i++)
		strings_add(&command, "%s", argv[i]);
	if (wants_plugin(argv) && plugin_fits(wrappers, driver, command.items[0], plugin)) {
		strings_add(&command, "-fplugin=%s", plugin);
		strings_add(&command, "-fplugin-arg-ptrec-out=%s./" JOB_TRACES, wrappers);
	}
	free(wrappers);
	free(plugin);
	execvp(command.items[0], command.items);
	fprintf(stderr, "%s: cannot execute '%s': %s\n", driver, command.items[0], strerror(errno));
	strings_free(&command);
	return EXIT_FAILURE;
}
