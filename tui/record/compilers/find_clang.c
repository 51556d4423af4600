#include "tui/record/compilers/find_clang.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/strings.h"

#define WORD_BREAKS " \t\n=;&|()'\""
#define OLDEST 14 /* the first with --start-no-unused-arguments */
#define MOST_SEGMENTS 32

struct survey {
	struct found_clangs found;
	struct strings seen; /* real paths */
};

struct elf_head {
	ElfW(Ehdr) file;
	ElfW(Phdr) segments[MOST_SEGMENTS];
};

/* Not if it is linked statically, or has another word size. A script is taken to be able. */
static bool can_load_plugins(const char *path)
{
	const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct elf_head head = { 0 };
	const bool is_elf = fd != -1 && read(fd, &head, sizeof(head)) > 0 &&
			    memcmp(head.file.e_ident, ELFMAG, SELFMAG) == 0;

	if (fd != -1)
		close(fd);
	if (is_elf && head.file.e_ehsize != sizeof(head.file))
		return false;
	if (!is_elf || head.file.e_phoff != sizeof(head.file))
		return true;
	for (size_t i = 0; i < head.file.e_phnum && i < MOST_SEGMENTS; i++)
		if (head.segments[i].p_type == PT_INTERP)
			return true;
	return false;
}

/* Its own headers are in ../lib/clang/VERSION, which may hold those of other versions too. */
static bool is_old(const char *path)
{
	const char *name = basename(path);
	long version = strtol(name + strcspn(name, "123456789"), NULL, 10);
	char *pattern = xasprintf("%.*s../lib*/clang/[1-9]*", (int)(name - path), path);
	glob_t found = { 0 };

	if (version == 0)
		glob(pattern, GLOB_NOSORT, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const long other = strtol(basename(found.gl_pathv[i]), NULL, 10);

		version = other > version ? other : version;
	}
	globfree(&found);
	free(pattern);
	return version > 0 && version < OLDEST;
}

/* clang, clang++, clang-19 or clang++-19, but not clang-format. */
static bool is_compiler(const char *name)
{
	if (!starts_with(name, "clang"))
		return false;
	name += strlen(starts_with(name, "clang++") ? "clang++" : "clang");
	return name[strspn(name, "-.0123456789")] == '\0';
}

/* NULL if it does not exist or has been seen. */
static const char *first_sight(struct survey *survey, const char *path)
{
	char *real = realpath(path, NULL);

	if (real == NULL || strings_contain(&survey->seen, real)) {
		free(real);
		return NULL;
	}
	strings_take(&survey->seen, real);
	return real;
}

static void inspect(struct survey *survey, const char *path)
{
	const char *real = first_sight(survey, path);

	/* A link to ccache is no Clang. */
	if (real == NULL || strstr(basename(real), "clang") == NULL)
		return;
	survey->found.has_old |= is_old(real);
	if (survey->found.without_plugins == NULL && !can_load_plugins(real))
		survey->found.without_plugins = xstrdup(real);
}

static void find_in_cmake_cache(struct survey *survey, const char *folder)
{
	char *path = xasprintf("%s/CMakeCache.txt", folder), *line = NULL;
	FILE *file = fopen(path, "re");
	size_t capacity = 0;

	while (file != NULL && getline(&line, &capacity, file) > 0) {
		char *value = strstr(line, "=/");

		line[strcspn(line, "\r\n")] = '\0';
		if (value != NULL && is_compiler(basename(value)))
			inspect(survey, value + 1);
	}
	if (file != NULL)
		fclose(file);
	free(line);
	free(path);
}

static void find_in_words(struct survey *survey, const char *text)
{
	char *words = xstrdup(text != NULL ? text : "");

	for (char *rest = words, *word; (word = strsep(&rest, WORD_BREAKS)) != NULL;) {
		if (strchr(word, '/') != NULL && is_compiler(basename(word)))
			inspect(survey, word);
		else if (word[0] != '\0' && word[0] != '-')
			find_in_cmake_cache(survey, word);
	}
	free(words);
}

static void find_in_folder(struct survey *survey, const char *given)
{
	const char *folder = first_sight(survey, given);
	DIR *entries = folder != NULL ? opendir(folder) : NULL;

	if (entries == NULL)
		return;
	for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
		if (is_compiler(entry->d_name)) {
			char *path = xasprintf("%s/%s", folder, entry->d_name);

			inspect(survey, path);
			free(path);
		}
	}
	closedir(entries);
}

struct found_clangs find_clang_likely(char *const *argv)
{
	const char *path = getenv("PATH");
	char *folders = xstrdup(path != NULL ? path : "");
	struct survey survey = { 0 };

	for (; *argv != NULL; argv++)
		find_in_words(&survey, *argv);
	find_in_words(&survey, getenv("CC"));
	find_in_words(&survey, getenv("CXX"));
	find_in_cmake_cache(&survey, ".");
	for (char *rest = folders, *folder; (folder = strsep(&rest, ":")) != NULL;)
		find_in_folder(&survey, folder);
	free(folders);
	strings_free(&survey.seen);
	return survey.found;
}
