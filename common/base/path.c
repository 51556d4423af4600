#include "common/base/path.h"

#include <stdbool.h>
#include <string.h>

#include "common/base/alloc.h"

void path_normalise_into(char *result, const char *path)
{
	const bool absolute = *path == '/';
	char *end = stpcpy(result, absolute ? "/" : "");
	const char *first = end;
	size_t names = 0; /* that a ".." can take back */

	for (size_t length; *path != '\0'; path += length + (path[length] == '/')) {
		length = strcspn(path, "/");

		const bool up = length == 2 && memcmp(path, "..", 2) == 0;

		if (up && names > 0) {
			names--;
			do
				end--;
			while (end > first && end[-1] != '/');
		} else if (up ? !absolute : length > 1 || (length == 1 && *path != '.')) {
			names += !up;
			end = mempcpy(end, path, length);
			*end++ = '/';
		}
	}
	if (end > first)
		end--;
	else if (!absolute)
		*end++ = '.';
	*end = '\0';
}

char *path_normalise(const char *path)
{
	char *result = xmalloc(strlen(path) + PATH_NORMALISE_ROOM);

	path_normalise_into(result, path);
	return result;
}
