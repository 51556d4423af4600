#include "common/load/find_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/format/live/live.h"

#define NOT_LISTED (MAP_MISSING - 1) /* in `seen`, for a folder or an excepted file */

static uint64_t identity(const struct stat *status)
{
	const uint64_t numbers[] = { status->st_dev, status->st_ino };

	return hash_bytes(numbers, sizeof(numbers), 0);
}

static struct found_folder *current_folder(struct found_files *found)
{
	return &found->folders[found->folder_count - 1];
}

static void add_file(struct found_files *found, const char *path, const struct stat *status,
		     bool named)
{
	const uint32_t index = map_get(&found->seen, identity(status));

	if (index < found->count) {
		found->files[index].named |= named;
		if (named)
			strings_add(&found->repeated, "%s", path);
		else if (index < current_folder(found)->first)
			current_folder(found)->overlaps = true;
	} else if (index == MAP_MISSING || named) {
		map_put(&found->seen, identity(status), (uint32_t)found->count);
		RESERVE(found->files, found->capacity, found->count + 1);
		found->files[found->count++] = (struct found_file){ xstrdup(path), *status, named };
		found->total_size += (uint64_t)status->st_size;
	}
}

void find_files_except(struct found_files *found, const char *path)
{
	struct stat status;

	if (stat(path, &status) == 0)
		map_put(&found->seen, identity(&status), NOT_LISTED);
}

static bool is_passed_over(const char *name)
{
	static const char *const names[] = { ".", "..", ".git", ".hg", ".svn" };

	for (size_t i = 0; name[0] == '.' && i < COUNT_OF(names); i++)
		if (strcmp(name, names[i]) == 0)
			return true;
	return live_is_side_file(name);
}

static void add_entry(struct found_files *found, DIR *folder, const char *name, const char *path,
		      struct strings *folders)
{
	struct stat status;

	if (fstatat(dirfd(folder), name, &status, 0) == -1) {
		if (errno == ENOENT || errno == ELOOP)
			current_folder(found)->others++;
		else
			warnings_add(&found->unreadable, path, "%s", strerror(errno));
	} else if (S_ISREG(status.st_mode)) {
		add_file(found, path, &status, false);
	} else if (!S_ISDIR(status.st_mode)) {
		current_folder(found)->others++;
	} else if (map_get(&found->seen, identity(&status)) == MAP_MISSING) {
		map_put(&found->seen, identity(&status), NOT_LISTED); /* ends a loop of links */
		strings_add(folders, "%s", path);
	} else {
		current_folder(found)->overlaps = true;
	}
}

/* Adds the folder's own files, and puts its folders on the list. */
static int list_folder(struct found_files *found, const char *path, struct strings *folders)
{
	DIR *folder = opendir(path);

	if (folder == NULL)
		return -1;

	struct strings entries = { 0 };
	char *prefix = xasprintf("%s%s", path, ends_with(path, "/") ? "" : "/");
	const size_t prefix_length = strlen(prefix);

	for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
		if (is_passed_over(entry->d_name))
			continue;

		char *entry_path = xmalloc(prefix_length + strlen(entry->d_name) + 1);

		stpcpy(stpcpy(entry_path, prefix), entry->d_name);
		strings_take(&entries, entry_path);
	}
	strings_sort(&entries);
	for (size_t i = 0; i < entries.count; i++)
		add_entry(found, folder, entries.items[i] + prefix_length, entries.items[i],
			  folders);
	strings_free(&entries);
	free(prefix);
	return closedir(folder);
}

int find_files_path(struct found_files *found, const char *path)
{
	struct strings folders = { 0 };
	struct stat status;

	if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == -1)
		return -1;
	if (!S_ISDIR(status.st_mode)) {
		add_file(found, path, &status, true);
		return 0;
	}
	if (map_get(&found->seen, identity(&status)) != MAP_MISSING) {
		strings_add(&found->repeated, "%s", path);
		return 0;
	}
	map_put(&found->seen, identity(&status), NOT_LISTED);
	RESERVE(found->folders, found->folder_capacity, found->folder_count + 1);
	found->folders[found->folder_count++] =
		(struct found_folder){ .path = path, .first = found->count };

	const int result = list_folder(found, path, &folders);

	for (size_t i = 0; i < folders.count; i++)
		if (list_folder(found, folders.items[i], &folders) == -1)
			warnings_add(&found->unreadable, folders.items[i], "%s", strerror(errno));
	strings_free(&folders);
	current_folder(found)->end = found->count;
	return result;
}

void find_files_free(struct found_files *found)
{
	for (size_t i = 0; i < found->count; i++)
		free(found->files[i].path);
	free(found->files);
	free(found->folders);
	warnings_free(&found->unreadable);
	strings_free(&found->repeated);
	map_free(&found->seen);
}
