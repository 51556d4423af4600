#include "tui/record/compilers/lld.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/map.h"
#include "tui/record/base/program_output.h"

#define WRAPPERS "lld"
#define LINKER "ld.lld"
#define HOOK_VARIABLE "PTVIEW_LLVM_HOOK"
/* -fuse-ld=lld-19 asks for ld.lld-19. */
#define FIRST_VERSION 14
#define LAST_VERSION 22

/* The driver's options that decide where it finds a program. */
static const char *const with_value[] = { "-target", "--sysroot", "--config", "-ccc-install-dir" };
static const char *const joined[] = {
	"--target=", "--sysroot=",	    "--config",
	"--gcc-",    "--no-default-config", "-no-canonical-prefixes"
};

static void add_to_search_path(struct strings *environment, const char *folder)
{
	for (size_t i = 0; i < environment->count; i++) {
		char *given = environment->items[i];

		if (starts_with(given, "COMPILER_PATH=")) {
			environment->items[i] =
				xasprintf("COMPILER_PATH=%s:%s", folder, strchr(given, '=') + 1);
			free(given);
		}
	}
}

int lld_prepare(struct workspace *workspace, const char *hook)
{
	const char *folder = workspace_path(workspace, WRAPPERS);
	const char *first = workspace_path(workspace, WRAPPERS "/" LINKER);
	char *self = workspace_program();
	int result = self != NULL && mkdir(folder, 0700) == 0 ? symlink(self, first) : -1;

	for (int version = FIRST_VERSION; version <= LAST_VERSION && result == 0; version++)
		result = symlink(self,
				 workspace_path(workspace, WRAPPERS "/" LINKER "-%d", version));
	free(self);
	add_to_search_path(&workspace->environment, folder);
	strings_add(&workspace->environment, HOOK_VARIABLE "=%s", hook);
	return result;
}

bool lld_is_wrapper(const char *argv0)
{
	return starts_with(basename(argv0), LINKER);
}

static bool decides_search(const char *word, const char *before)
{
	for (size_t i = 0; i < COUNT_OF(with_value); i++)
		if (strcmp(word, with_value[i]) == 0 || strcmp(before, with_value[i]) == 0)
			return true;
	for (size_t i = 0; i < COUNT_OF(joined); i++)
		if (starts_with(word, joined[i]))
			return true;
	return false;
}

/* The command that asks the parent where the linker is; empty unless that is a Clang. */
static struct strings question_for_parent(const char *name)
{
	char *link = xasprintf("/proc/%d/exe", (int)getppid()), *program = realpath(link, NULL);
	char *path = xasprintf("/proc/%d/cmdline", (int)getppid()), *word = NULL;
	FILE *file = program != NULL && strstr(basename(program), "clang") != NULL
			     ? fopen(path, "re")
			     : NULL;
	struct strings words = { 0 }, question = { 0 };

	for (size_t capacity = 0; file != NULL && getdelim(&word, &capacity, '\0', file) > 0;)
		strings_add(&words, "%s", word);
	for (size_t i = 0; i < words.count; i++)
		if (i == 0 || decides_search(words.items[i], words.items[i - 1]))
			strings_add(&question, "%s", words.items[i]);
	if (question.count > 0)
		strings_add(&question, "-print-prog-name=%s", name);
	if (file != NULL)
		fclose(file);
	strings_free(&words);
	free(word);
	free(path);
	free(program);
	free(link);
	return question;
}

/* Each question is asked once. The answer is kept as a link, which comes into being whole. */
static char *ask_clang(const struct strings *question, const char *wrapper)
{
	const char *const setting[] = { getenv("PATH"), getenv("COMPILER_PATH") };
	char answer[PATH_MAX] = "", *directory = getcwd(NULL, 0);
	uint64_t key = directory != NULL ? hash_bytes(directory, strlen(directory), 0) : 0;

	for (size_t i = 0; i < COUNT_OF(setting); i++)
		key = setting[i] != NULL ? hash_bytes(setting[i], strlen(setting[i]), key) : key;
	for (size_t i = 0; i < question->count; i++)
		key = hash_bytes(question->items[i], strlen(question->items[i]), key);

	char *link = xasprintf("%s.%" PRIx64, wrapper, key);
	const bool known = readlink(link, answer, sizeof(answer) - 1) > 0;
	char *path = known ? xstrdup(answer) : program_output((const char *const *)question->items);

	path[strcspn(path, "\n")] = '\0';
	if (!known && symlink(path, link) == -1)
		errno = 0; /* then it is asked again */
	free(link);
	free(directory);
	return path;
}

/* As GCC's collect2 does. A bare name is then left to execvp. */
static char *search_compiler_path(const char *name)
{
	const char *given = getenv("COMPILER_PATH");
	char *folders = xstrdup(given != NULL ? given : ""), *found = NULL;

	for (char *rest = folders, *folder;
	     found == NULL && (folder = strsep(&rest, ":")) != NULL;) {
		char *path = xasprintf("%s/%s", folder, name);

		found = folder[0] != '\0' && access(path, X_OK) == 0 ? xstrdup(path) : NULL;
		free(path);
	}
	free(folders);
	return found != NULL ? found : xstrdup(name);
}

static char *find_linker(const char *wrapper)
{
	struct strings question = question_for_parent(basename(wrapper));
	char *path = question.count > 0 ? ask_clang(&question, wrapper) : NULL;

	strings_free(&question);
	if (path != NULL && path[0] != '\0')
		return path;
	free(path);
	return search_compiler_path(basename(wrapper));
}

int lld_wrapper_main(char **argv)
{
	const char *hook = getenv(HOOK_VARIABLE), *others = getenv("LD_PRELOAD");
	char *wrapper = argv[0];

	workspace_forget_wrappers();
	argv[0] = find_linker(wrapper);
	if (hook != NULL) {
		char *list = xasprintf("%s %s", others != NULL ? others : "", hook);

		setenv("LD_PRELOAD", list, 1);
		free(list);
	}
	execvp(argv[0], argv);
	fprintf(stderr, "cannot execute '%s': %s\n", argv[0], strerror(errno));
	free(argv[0]);
	argv[0] = wrapper;
	return EXIT_FAILURE;
}
