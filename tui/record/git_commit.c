#include "tui/record/git_commit.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "tui/record/base/program_output.h"

#define SHORTEST_HASH 40

/* The nearest directory with a .git above the first `length` bytes of `path`; or NULL. */
static char *checkout_of(const char *path, size_t length)
{
	for (const char *slash; (slash = memrchr(path, '/', length)) != NULL;) {
		length = (size_t)(slash - path);

		char *marker = xasprintf("%.*s/.git", (int)length, path);
		const bool found = access(marker, F_OK) == 0;

		free(marker);
		if (found)
			return xstrndup(path, length + 1);
	}
	return NULL;
}

/* One that holds all the sources comes first, as a dependency may have a checkout of its own. */
static char *find_checkout(char *const *sources, size_t count, const char *directory)
{
	const char *first = NULL;
	size_t shared = 0;

	for (size_t i = 0; i < count; i++) {
		if (first == NULL && sources[i] != NULL)
			shared = strlen(first = sources[i]);
		while (sources[i] != NULL && strncmp(first, sources[i], shared) != 0)
			shared--;
	}

	char *inside = xasprintf("%s/", directory);
	char *checkout = first != NULL ? checkout_of(first, shared) : NULL;

	if (checkout == NULL)
		checkout = checkout_of(inside, strlen(inside));
	for (size_t i = 0; i < count && checkout == NULL; i++)
		if (sources[i] != NULL)
			checkout = checkout_of(sources[i], strlen(sources[i]));
	free(inside);
	return checkout;
}

char *git_commit_of(char *const *sources, size_t count, const char *directory)
{
	char *checkout = find_checkout(sources, count, directory);

	if (checkout == NULL)
		return xstrdup("");

	char *commit = program_output((const char *const[]){ "git", "-C", checkout, "rev-parse",
							     "--verify", "HEAD", NULL });
	const size_t length = strspn(commit, "0123456789abcdef");

	commit[length >= SHORTEST_HASH ? length : 0] = '\0';
	free(checkout);
	return commit;
}
