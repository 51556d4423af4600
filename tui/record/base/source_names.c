#include "tui/record/base/source_names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/path.h"
#include "common/base/string_table.h"
#include "common/base/strings.h"

static const char *const probe_folders[] = {
	"/CMakeFiles/CMakeTmp/",	  "/CMakeFiles/CMakeScratch/", "/CMakeFiles/_CMakeLTOTest-",
	"/CMakeFiles/FortranCInterface/", "/meson-private/",	       "/cmTC_"
};
static const char *const probe_names[] = { "CMakeCCompilerId.", "CMakeCXXCompilerId.",
					   "CMakeFortranCompilerId." };
static const char *const no_sources[] = { "-", "<stdin>", "/dev/null" };

static const char *const project_files[] = { ".git",	    ".hg",	    "Makefile",
					     "GNUmakefile", "makefile",	    "CMakeLists.txt",
					     "configure",   "configure.ac", "meson.build",
					     "build.ninja", "SConstruct" };

static bool has_configures_name(const char *source)
{
	return starts_with(basename(source), "conftest.") ||
	       starts_with(basename(source), "conftest-");
}

/* Takes over `path`. */
static bool exists(char *path)
{
	const bool found = access(path, F_OK) == 0;

	free(path);
	return found;
}

bool source_names_is_probe(const char *directory, const char *source)
{
	char *path = xasprintf("%s/%s", directory, source);
	/* A project may have a conftest.c of its own, but only configure has a confdefs.h. */
	bool probe = has_configures_name(source) && exists(xasprintf("%s/confdefs.h", directory));

	for (size_t i = 0; i < COUNT_OF(probe_folders); i++)
		probe |= strstr(path, probe_folders[i]) != NULL;
	for (size_t i = 0; i < COUNT_OF(probe_names); i++)
		probe |= starts_with(basename(path), probe_names[i]);
	for (size_t i = 0; i < COUNT_OF(no_sources); i++)
		probe |= strcmp(source, no_sources[i]) == 0;
	free(path);
	return probe;
}

bool source_names_was_probe(const char *directory, const char *source)
{
	return source_names_is_probe(directory, source) ||
	       (has_configures_name(source) && !exists(source_names_absolute(directory, source)));
}

char *source_names_absolute(const char *directory, const char *source)
{
	const char *name = basename(source);
	char *folder = xasprintf("%s/%.*s", source[0] == '/' ? "" : directory, (int)(name - source),
				 source);
	char *real = realpath(folder, NULL);
	char *joined = xasprintf("%s/%s", real != NULL ? real : folder, name);
	char *path = path_normalise(joined);

	free(joined);
	free(real);
	free(folder);
	return path;
}

/* The slash in `path` that follows the deepest folder it shares with `start`. */
static const char *after_shared_folder(const char *start, const char *path)
{
	const char *slash = path;

	for (size_t i = 0; path[i] != '\0'; i++) {
		if (path[i] == '/' && (start[i] == '/' || start[i] == '\0'))
			slash = path + i;
		if (path[i] != start[i])
			break;
	}
	return slash;
}

static bool is_project(const char *path, const char *slash)
{
	bool found = false;

	for (size_t i = 0; i < COUNT_OF(project_files) && !found; i++)
		found = exists(xasprintf("%.*s/%s", (int)(slash - path), path, project_files[i]));
	return found;
}

/* A path that shares nothing but the root stays absolute. */
static const char *below(const char *path, const char *slash)
{
	return slash == path ? path : slash + 1;
}

/*
 * The path relative to its project's root: the topmost folder with one of project_files,
 * looking no higher than the deepest folder that the path shares with `start`.
 */
static const char *in_project(const char *start, const char *path)
{
	const char *shared = after_shared_folder(start, path);

	if (path[0] != '/')
		return path;
	for (const char *slash = shared; slash != NULL; slash = strchr(slash + 1, '/')) {
		if (is_project(path, slash))
			return below(path, slash);
	}
	return below(path, shared);
}

void source_names_shorten(const char *start, char *const *paths, size_t count, const char **names)
{
	struct string_table distinct = { 0 };
	const char **path_of_name = xcalloc(count, sizeof(*path_of_name));
	bool *ambiguous = xcalloc(count, sizeof(*ambiguous));

	for (size_t i = 0; i < count; i++) {
		if (paths[i] == NULL)
			continue;
		names[i] = in_project(start, paths[i]);

		const uint32_t name = string_table_add(&distinct, slice_of(names[i]));

		ambiguous[name] |=
			path_of_name[name] != NULL && strcmp(path_of_name[name], paths[i]) != 0;
		path_of_name[name] = paths[i];
	}
	/* Where two projects have a source of the same name, keep more of each path. */
	for (size_t i = 0; i < count; i++) {
		if (paths[i] != NULL && ambiguous[string_table_find(&distinct, slice_of(names[i]))])
			names[i] = below(paths[i], after_shared_folder(start, paths[i]));
	}
	string_table_free(&distinct);
	free(path_of_name);
	free(ambiguous);
}
