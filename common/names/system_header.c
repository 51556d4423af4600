#include "common/names/system_header.h"

#include <fnmatch.h>
#include <string.h>

#include "common/base/alloc.h"

/* Each may stand at any depth, as in a sysroot. The patterns are for targets and versions. */
static const char *const directories[] = {
	"include/c++/*/*-*-*",	     "include/c++/*-*-*",
	"include/c++/[0-9v]*",	     "include/c++",
	"include/*-*-*/c++/*",	     "include/g++-v*",
	"usr/include/*-linux-*",     "usr/include",
	"usr/local/include",	     "gcc/*-*-*/*/include",
	"gcc/*-*-*/*/include-fixed", "clang/[0-9]*/include",
};

static const char *after_components(const char *path, const char *pattern)
{
	for (; pattern != NULL && path != NULL; pattern = strchr(pattern + 1, '/'))
		path = strchr(path + 1, '/');
	return path != NULL ? path + 1 : NULL;
}

/* The deepest such directory wins. */
const char *system_header_name(const char *path)
{
	const char *name = NULL;

	if (path[0] != '/' || strstr(path, "/include") == NULL)
		return NULL;
	for (const char *slash = path; slash != NULL; slash = strchr(slash + 1, '/')) {
		for (size_t i = 0; i < COUNT_OF(directories); i++) {
			/* No pattern has a wildcard this early, and fnmatch is slow. */
			if (strncmp(slash + 1, directories[i], strlen("usr/")) != 0)
				continue;

			const char *rest = after_components(slash, directories[i]);

			if (rest != NULL && (name == NULL || rest > name) &&
			    fnmatch(directories[i], slash + 1, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
				name = rest;
		}
	}
	return name;
}
