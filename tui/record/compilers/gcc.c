#include "tui/record/compilers/gcc.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/gcc/redirect.h"
#include "tui/record/base/untouched.h"
#include "tui/record/compilers/gcc_plugin.h"

/* Links, as a copy could not run from a directory that is mounted noexec. */
static int link_wrappers(const struct workspace *workspace, const char *wrappers)
{
	static const char *const names[] = { "cc1", "cc1plus", "f951", "gnat1", "lto1" };
	char *wrapper = workspace_library("ptrec-gcc/wrapper");
	int result = mkdir(wrappers, 0700);

	if (wrapper == NULL)
		untouched_note(workspace->folder, 0, "", "",
			       "GCC cannot be recorded, as there is no ptrec-gcc/wrapper beside "
			       "ptview or in ../lib/ptview; install ptview with 'make install'");
	for (size_t i = 0; i < COUNT_OF(names) && wrapper != NULL && result == 0; i++) {
		char *link = xasprintf("%s/%s", wrappers, names[i]);

		result = symlink(wrapper, link);
		free(link);
	}
	free(wrapper);
	return result;
}

/* `path` is PREFIX/bin or something in it. The system's own GCC is never moved. */
static bool is_in_private_gcc(const char *path)
{
	char *real = realpath(path, NULL);
	const char *bin = real == NULL || ends_with(real, "/bin") ? real : dirname(real);
	bool found = false;

	if (bin != NULL && ends_with(bin, "/bin") && strcmp(bin, "/usr/bin") != 0) {
		char *programs = xasprintf("%s/../libexec/gcc", bin);

		found = access(programs, F_OK) == 0;
		free(programs);
	}
	free(real);
	return found;
}

static bool names_private_gcc(const char *text)
{
	char *words = xstrdup(text != NULL ? text : ""), *rest = words;
	bool found = false;

	for (char *word; !found && (word = strsep(&rest, " \t\n:;=\"'")) != NULL;)
		found = strchr(word, '/') != NULL && is_in_private_gcc(word);
	free(words);
	return found;
}

/* LD_AUDIT makes programs for another architecture print an error, so it is set only on need. */
static void redirect_if_needed(struct workspace *workspace, char *const *argv, const char *wrappers)
{
	static const char *const variables[] = { "PATH", "CC", "CXX", "FC" };
	const char *others = getenv("LD_AUDIT");
	bool needed = getenv(REDIRECT_VARIABLE) != NULL; /* by a recording around this one */

	for (size_t i = 0; i < COUNT_OF(variables) && !needed; i++)
		needed = names_private_gcc(getenv(variables[i]));
	for (; *argv != NULL && !needed; argv++)
		needed = names_private_gcc(*argv);

	char *library = needed ? workspace_library("ptrec-gcc/redirect.so") : NULL;

	if (library != NULL && strchr(library, ':') == NULL) {
		strings_add(&workspace->environment, REDIRECT_VARIABLE "=%s", wrappers);
		strings_add(&workspace->environment, "LD_AUDIT=%s%s%s", library,
			    others != NULL ? ":" : "", others != NULL ? others : "");
	}
	free(library);
}

int gcc_prepare(struct workspace *workspace, char *const *argv, bool detail)
{
	const char *wrappers = workspace_path(workspace, "gcc");
	const char *others = getenv("COMPILER_PATH");

	strings_add(&workspace->environment, "COMPILER_PATH=%s%s%s", wrappers,
		    others != NULL ? ":" : "", others != NULL ? others : "");
	redirect_if_needed(workspace, argv, wrappers);
	if (link_wrappers(workspace, wrappers) == -1 ||
	    (detail && mkdir(workspace_path(workspace, GCC_DETAIL), 0700) == -1))
		return -1;
	return gcc_plugin_prepare(workspace);
}
