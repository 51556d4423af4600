#include "tui/record/base/workspace.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/string_builder.h"

#define REMOVAL_TRIES 5
#define OPEN_FOLDERS 8
#define LEAST_ROOM_BYTES (256u << 10) /* about what one more compiler needs */

static bool is_full(const char *folder)
{
	struct statvfs disk;

	return statvfs(folder, &disk) == 0 &&
	       ((disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < LEAST_ROOM_BYTES &&
		 (geteuid() != 0 || disk.f_bfree * disk.f_frsize < LEAST_ROOM_BYTES)) ||
		(disk.f_files > 0 && disk.f_ffree == 0));
}

bool workspace_is_full(const struct workspace *workspace)
{
	return is_full(workspace->folder);
}

/* The path goes into variables that are split at spaces and colons. */
static char *usable_temporary_folder(void)
{
	char *folder = realpath(file_temporary_folder(), NULL);

	if (folder != NULL && strpbrk(folder, " :") == NULL && access(folder, W_OK) == 0 &&
	    !is_full(folder))
		return folder;
	free(folder);
	return xstrdup("/tmp");
}

int workspace_open(struct workspace *workspace, const char *prefix)
{
	char *parent = usable_temporary_folder();

	*workspace = (struct workspace){ .folder = xasprintf("%s%sXXXXXX", parent, prefix) };
	free(parent);
	if (mkdtemp(workspace->folder) == NULL) {
		free(workspace->folder);
		workspace->folder = NULL;
		return -1;
	}
	return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status;
	(void)kind;
	(void)walk;
	remove(path);
	return 0;
}

void workspace_close(struct workspace *workspace)
{
	/* Compilers that outlive an interrupted build may still be making files. */
	for (int i = 0; workspace->folder != NULL && i < REMOVAL_TRIES; i++) {
		if (nftw(workspace->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) ==
			    -1 &&
		    access(workspace->folder, F_OK) == -1)
			break;
	}
	free(workspace->folder);
	strings_free(&workspace->environment);
	strings_free(&workspace->paths);
}

const char *workspace_path(struct workspace *workspace, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *name = xvasprintf(format, arguments);
	va_end(arguments);
	strings_add(&workspace->paths, "%s/%s", workspace->folder, name);
	free(name);
	return workspace->paths.items[workspace->paths.count - 1];
}

void workspace_forget_wrappers(void)
{
	const char *given = getenv("COMPILER_PATH");
	char *folders = xstrdup(given != NULL ? given : "");
	struct string_builder kept = { 0 };

	for (char *rest = folders, *folder; (folder = strsep(&rest, ":")) != NULL;)
		if (given != NULL && strstr(folder, WORKSPACE_PREFIX) == NULL)
			string_builder_add(&kept, ":%s", folder);
	if (kept.length > 0)
		setenv("COMPILER_PATH", kept.text + 1, 1);
	else
		unsetenv("COMPILER_PATH");
	free(kept.text);
	free(folders);
}

char *workspace_program(void)
{
	return file_read_link("/proc/self/exe");
}

char *workspace_library(const char *name)
{
	static const char *const folders[] = { ".", "../lib/ptview" };
	char *program = workspace_program();
	char *found = NULL;

	if (program == NULL)
		return NULL;
	*strrchr(program, '/') = '\0';
	for (size_t i = 0; i < COUNT_OF(folders) && found == NULL; i++) {
		char *path = xasprintf("%s/%s/%s", program, folders[i], name);

		found = realpath(path, NULL);
		free(path);
	}
	free(program);
	return found;
}
