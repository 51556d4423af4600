#include "tui/record/compilers/gcc_plugin.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/map.h"
#include "tui/record/base/program_output.h"

#define CACHE_LINK "gcc-cache"
#define STAMP_DIGITS 16

int gcc_plugin_prepare(struct workspace *workspace)
{
	const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
	char *cache = base != NULL && base[0] == '/'   ? xasprintf("%s/ptview", base)
		      : home != NULL && home[0] == '/' ? xasprintf("%s/.cache/ptview", home)
						       : xstrdup(workspace->folder);
	const int result = symlink(cache, workspace_path(workspace, CACHE_LINK));

	free(cache);
	return result;
}

/* Changes when the file does. */
static uint64_t stamp_of(const char *path, uint64_t seed)
{
	struct stat status = { 0 };

	stat(path, &status);

	const int64_t facts[] = { status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };

	return hash_bytes(facts, sizeof(facts), hash_bytes(path, strlen(path), seed));
}

/*
 * An answer is kept as a link, which comes into being whole. It holds the stamp of the plugin too:
 * GCC fails if it cannot load one, so a plugin that has changed or gone must be tried again.
 */
static char *recall(const char *directory, uint64_t key)
{
	char *link = xasprintf("%s/plugin-%" PRIx64, directory, key);
	char *kept = file_read_link(link), *answer = NULL;

	if (kept != NULL && strlen(kept) > STAMP_DIGITS + 1 &&
	    strtoull(kept, NULL, 16) == stamp_of(kept + STAMP_DIGITS + 1, 0))
		answer = xstrdup(kept + STAMP_DIGITS + 1);
	free(kept);
	free(link);
	return answer;
}

static void remember(const char *directory, uint64_t key, const char *answer)
{
	char *link = xasprintf("%s/plugin-%" PRIx64, directory, key);
	char *kept = xasprintf("%0*" PRIx64 " %s", STAMP_DIGITS, stamp_of(answer, 0), answer);

	unlink(link);
	(void)!symlink(kept, link); /* if it cannot be kept, it is found again */
	free(kept);
	free(link);
}

/* Without the build's environment, which would record the script's compiles or change them. */
static char *run_script(const char *script, const char *driver, const char *program,
			const char *cache, const char *workspace)
{
	static const char *const passed[] = { "PATH", "LD_LIBRARY_PATH" };
	const char *const rest[] = {
		"PTVIEW_OWN_WORK=1", "CCACHE_DISABLE=1", "/bin/sh", script, driver, program, cache
	};
	struct strings command = { 0 };

	strings_add(&command, "/usr/bin/env");
	strings_add(&command, "-i");
	strings_add(&command, "TMPDIR=%s", workspace);
	for (size_t i = 0; i < COUNT_OF(passed); i++) {
		if (getenv(passed[i]) != NULL)
			strings_add(&command, "%s=%s", passed[i], getenv(passed[i]));
	}
	for (size_t i = 0; i < COUNT_OF(rest); i++)
		strings_add(&command, "%s", rest[i]);

	char *answer = program_output((const char *const *)command.items);

	strings_free(&command);
	if (answer[0] != '\0')
		return answer;
	free(answer);
	return xasprintf("the script %s failed; check that %s can be written", script, cache);
}

/* Makes the directory and those above it. */
static bool can_write_in(char *directory)
{
	for (char *slash = strchr(directory + 1, '/'); slash != NULL;
	     slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		mkdir(directory, 0700);
		*slash = '/';
	}
	mkdir(directory, 0700);
	return access(directory, W_OK) == 0;
}

/* The compilers of a parallel build wait while the first of them does the work. */
static char *provide(const char *script, const char *driver, const char *program, char *cache,
		     const char *workspace, uint64_t key)
{
	const char *home = can_write_in(cache) ? cache : workspace;
	char *lock_path = xasprintf("%s/gcc-lock", workspace);
	const int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

	flock(lock, LOCK_EX);

	char *answer = recall(workspace, key);

	if (answer == NULL) {
		answer = run_script(script, driver, program, home, workspace);
		/* A failure is kept only for this recording, as the user may then mend it. */
		remember(workspace, key, answer);
		if (answer[0] == '/')
			remember(home, key, answer);
	}
	close(lock);
	free(lock_path);
	return answer;
}

char *gcc_plugin_find(const char *workspace, const char *driver, const char *program)
{
	char *link = xasprintf("%s/" CACHE_LINK, workspace), *cache = file_read_link(link);
	char *wrapper = workspace_program(), *answer;

	if (wrapper == NULL || cache == NULL) {
		answer = xstrdup("the temporary directory or /proc could not be read");
	} else {
		const char *kit = dirname(wrapper);
		char *script = xasprintf("%s/provide", kit);
		char *source = xasprintf("%s/plugin.cc", kit);
		char *library = xasprintf("%s/libptrec.o", kit);
		const uint64_t key = stamp_of(program, stamp_of(source, stamp_of(library, 0)));

		answer = recall(cache, key);
		if (answer == NULL)
			answer = provide(script, driver, program, cache, workspace, key);
		free(script);
		free(source);
		free(library);
	}
	free(wrapper);
	free(link);
	free(cache);
	return answer;
}
