#include "tui/record/source_names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/map.h"
#include "common/base/path.h"
#include "common/base/strings.h"

static const char *const probe_folders[] = { "/CMakeFiles/CMakeTmp/", "/CMakeFiles/CMakeScratch/",
					     "/meson-private/", "/cmTC_" };
static const char *const probe_names[] = { "conftest.", "conftest-", "CMakeCCompilerId.",
					   "CMakeCXXCompilerId.", "CMakeFortranCompilerId." };
static const char *const no_sources[] = { "-", "<stdin>", "/dev/null" };

static const char *const project_files[] = { ".git",	    ".hg",	    "Makefile",
					     "GNUmakefile", "makefile",	    "CMakeLists.txt",
					     "configure",   "configure.ac", "meson.build",
					     "build.ninja", "SConstruct" };

bool source_names_is_probe(const char *directory, const char *source)
{
	char *path = xasprintf("%s/%s", directory, source);
	bool probe = false;

	for (size_t i = 0; i < COUNT_OF(probe_folders); i++)
		probe |= strstr(path, probe_folders[i]) != NULL;
	for (size_t i = 0; i < COUNT_OF(probe_names); i++)
		probe |= starts_with(basename(path), probe_names[i]);
	for (size_t i = 0; i < COUNT_OF(no_sources); i++)
		probe |= strcmp(source, no_sources[i]) == 0;
	free(path);
	return probe;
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

	for (size_t i = 0; i < COUNT_OF(project_files) && !found; i++) {
		char *file = xasprintf("%.*s/%s", (int)(slash - path), path, project_files[i]);

		found = access(file, F_OK) == 0;
		free(file);
	}
	return found;
}

/* A path that shares nothing but the root stays absolute. */
static const char *below(const char *path, const char *slash)
{
	return slash == path ? path : slash + 1;
}

/* The outermost project on the way from the shared folder down to the source. */
static const char *in_project(const char *start, const char *path)
{
	const char *shared = after_shared_folder(start, path);

	for (const char *slash = shared; slash != NULL; slash = strchr(slash + 1, '/')) {
		if (is_project(path, slash))
			return below(path, slash);
	}
	return below(path, shared);
}

static uint64_t key_of(const char *name)
{
	return hash_bytes(name, strlen(name), 0);
}

void source_names_shorten(const char *start, char *const *paths, size_t count, const char **names)
{
	struct map first_with_name = { 0 }, ambiguous = { 0 };

	for (uint32_t i = 0; i < count; i++) {
		if (paths[i] == NULL)
			continue;
		names[i] = in_project(start, paths[i]);

		const uint32_t first = map_get_or_put(&first_with_name, key_of(names[i]), i);

		if (strcmp(paths[first], paths[i]) != 0)
			map_put(&ambiguous, key_of(names[i]), i);
	}
	/* Two projects of one build have a source of the same name. */
	for (size_t i = 0; i < count; i++) {
		if (paths[i] != NULL && map_get(&ambiguous, key_of(names[i])) != MAP_MISSING)
			names[i] = below(paths[i], after_shared_folder(start, paths[i]));
	}
	map_free(&first_with_name);
	map_free(&ambiguous);
}
