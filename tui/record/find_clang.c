#include "tui/record/find_clang.h"

#include <dirent.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tui/record/process.h"

#define WORD_BREAKS " \t\n=;&|()'\""

/* The rest of the line that holds `label`, for the caller to free; empty if there is none. */
static char *value_after(const char *text, const char *label)
{
	const char *found = strstr(text, label);
	const char *value = found != NULL ? found + strlen(label) : "";

	return xstrndup(value, strcspn(value, "\n"));
}

static unsigned kinds_of_file(const char *name)
{
	if (strcmp(name, "clang.cfg") == 0 || strcmp(name, "clang++.cfg") == 0)
		return CONFIG_BY_NAME;
	if (ends_with(name, "-clang.cfg") || ends_with(name, "-clang++.cfg"))
		return CONFIG_BY_BOTH;
	return ends_with(name, ".cfg") ? CONFIG_BY_TARGET : 0;
}

/* Takes over `folder`. */
static unsigned kinds_in_folder(char *folder)
{
	DIR *entries = opendir(folder);
	unsigned kinds = 0;

	free(folder);
	if (entries == NULL)
		return 0;
	for (const struct dirent *entry; (entry = readdir(entries)) != NULL;)
		kinds |= kinds_of_file(entry->d_name);
	closedir(entries);
	return kinds;
}

static unsigned kinds_of_program(const char *program, const char *answer)
{
	/* The recording puts its own folder in the place of this one. */
	if (kinds_in_folder(value_after(answer, "User configuration file directory: ")) != 0)
		return CONFIG_BY_NAME | CONFIG_BY_TARGET;
	return kinds_in_folder(value_after(answer, "System configuration file directory: ")) |
	       kinds_in_folder(xstrndup(program, (size_t)(basename(program) - program)));
}

static unsigned ask(struct found_clangs *clangs, const char *program)
{
	char *plugin = xasprintf("-fplugin=%s", clangs->hook);
	const char *const argv[] = { program, "-v", plugin, "-E", "-xc", "/dev/null", NULL };
	char *answer = process_output(argv, true);
	char *version = value_after(answer, "clang version ");
	unsigned kinds = 0;

	if (strtol(version, NULL, 10) >= FIND_CLANG_OLDEST) {
		strings_take(&clangs->targets, value_after(answer, "Target: "));
		kinds = kinds_of_program(program, answer);
		clangs->refuses_hook |= strstr(answer, "unable to load plugin") != NULL;
	} else if (version[0] != '\0') {
		clangs->has_old = true;
	}
	free(version);
	free(answer);
	free(plugin);
	return kinds;
}

unsigned find_clang_inspect(struct found_clangs *clangs, const char *program)
{
	char *real = realpath(program, NULL);

	/* A link to ccache is no Clang. */
	if (real == NULL || strstr(basename(real), "clang") == NULL ||
	    strings_contain(&clangs->programs, real)) {
		free(real);
		return 0;
	}
	strings_take(&clangs->programs, real);

	const unsigned kinds = ask(clangs, real);

	clangs->taken |= kinds;
	return kinds;
}

/* clang, clang++, clang-19 or clang++-19, but not clang-format. */
static bool is_compiler(const char *path)
{
	const char *rest = basename(path);

	if (!starts_with(rest, "clang"))
		return false;
	rest += strlen(starts_with(rest, "clang++") ? "clang++" : "clang");
	return rest[strspn(rest, "-.0123456789")] == '\0';
}

static void find_in_words(struct found_clangs *clangs, const char *text)
{
	char *words = xstrdup(text != NULL ? text : "");

	for (char *rest = words, *word; (word = strsep(&rest, WORD_BREAKS)) != NULL;) {
		if (strchr(word, '/') != NULL && is_compiler(word))
			find_clang_inspect(clangs, word);
	}
	free(words);
}

static void find_in_path(struct found_clangs *clangs, const char *path)
{
	char *folders = xstrdup(path != NULL ? path : "");

	for (char *rest = folders, *folder; (folder = strsep(&rest, ":")) != NULL;) {
		char *pattern = xasprintf("%s/clang*", folder);
		glob_t found = { 0 };

		if (folder[0] == '/')
			glob(pattern, 0, NULL, &found);
		for (size_t i = 0; i < found.gl_pathc; i++) {
			if (is_compiler(found.gl_pathv[i]))
				find_clang_inspect(clangs, found.gl_pathv[i]);
		}
		globfree(&found);
		free(pattern);
	}
	free(folders);
}

void find_clang_likely(struct found_clangs *clangs, char *const *argv)
{
	for (; *argv != NULL; argv++)
		find_in_words(clangs, *argv);
	find_in_words(clangs, getenv("CC"));
	find_in_words(clangs, getenv("CXX"));
	find_in_path(clangs, getenv("PATH"));
}

void find_clang_free(struct found_clangs *clangs)
{
	free(clangs->hook);
	strings_free(&clangs->programs);
	strings_free(&clangs->targets);
}
