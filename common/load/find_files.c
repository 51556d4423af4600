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

static struct found_folder *current_folder(struct gathering *gathering)
{
	return &gathering->folders[gathering->folder_count - 1];
}

static void add_file(struct gathering *gathering, const char *path, const struct stat *status,
		     bool named)
{
	const uint32_t index = map_get(&gathering->seen, identity(status));

	if (index < gathering->count) {
		gathering->files[index].named |= named;
		if (named)
			strings_add(&gathering->repeated, "%s", path);
		else if (index < current_folder(gathering)->first)
			current_folder(gathering)->overlaps = true;
	} else if (index == MAP_MISSING || named) {
		map_put(&gathering->seen, identity(status), (uint32_t)gathering->count);
		RESERVE(gathering->files, gathering->capacity, gathering->count + 1);
		gathering->files[gathering->count++] =
			(struct found_file){ xstrdup(path), *status, named };
		gathering->total_size += (uint64_t)status->st_size;
	}
}

void gather_except(struct gathering *gathering, const char *path)
{
	struct stat status;

	if (stat(path, &status) == 0)
		map_put(&gathering->seen, identity(&status), NOT_LISTED);
}

static bool is_passed_over(const char *name)
{
	static const char *const names[] = { ".", "..", ".git", ".hg", ".svn" };

	for (size_t i = 0; name[0] == '.' && i < COUNT_OF(names); i++)
		if (strcmp(name, names[i]) == 0)
			return true;
	return live_is_side_file(name);
}

static void add_entry(struct gathering *gathering, DIR *folder, const char *name, const char *path,
		      struct strings *folders)
{
	struct stat status;

	if (fstatat(dirfd(folder), name, &status, 0) == -1) {
		if (errno == ENOENT || errno == ELOOP)
			current_folder(gathering)->others++;
		else
			strings_add(&gathering->unreadable, "%s: %s", path, strerror(errno));
	} else if (S_ISREG(status.st_mode)) {
		add_file(gathering, path, &status, false);
	} else if (!S_ISDIR(status.st_mode)) {
		current_folder(gathering)->others++;
	} else if (map_get(&gathering->seen, identity(&status)) == MAP_MISSING) {
		map_put(&gathering->seen, identity(&status), NOT_LISTED); /* ends a loop of links */
		strings_add(folders, "%s", path);
	} else {
		current_folder(gathering)->overlaps = true;
	}
}

/* Adds the folder's own files, and puts its folders on the list. */
static int list_folder(struct gathering *gathering, const char *path, struct strings *folders)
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
		add_entry(gathering, folder, entries.items[i] + prefix_length, entries.items[i],
			  folders);
	strings_free(&entries);
	free(prefix);
	return closedir(folder);
}

int gather_path(struct gathering *gathering, const char *path)
{
	struct strings folders = { 0 };
	struct stat status;

	if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == -1)
		return -1;
	if (!S_ISDIR(status.st_mode)) {
		add_file(gathering, path, &status, true);
		return 0;
	}
	if (map_get(&gathering->seen, identity(&status)) != MAP_MISSING) {
		strings_add(&gathering->repeated, "%s", path);
		return 0;
	}
	map_put(&gathering->seen, identity(&status), NOT_LISTED);
	RESERVE(gathering->folders, gathering->folder_capacity, gathering->folder_count + 1);
	gathering->folders[gathering->folder_count++] =
		(struct found_folder){ .path = path, .first = gathering->count };

	const int result = list_folder(gathering, path, &folders);

	for (size_t i = 0; i < folders.count; i++)
		if (list_folder(gathering, folders.items[i], &folders) == -1)
			strings_add(&gathering->unreadable, "%s: %s", folders.items[i],
				    strerror(errno));
	strings_free(&folders);
	current_folder(gathering)->end = gathering->count;
	return result;
}

void gather_free(struct gathering *gathering)
{
	for (size_t i = 0; i < gathering->count; i++)
		free(gathering->files[i].path);
	free(gathering->files);
	free(gathering->folders);
	strings_free(&gathering->unreadable);
	strings_free(&gathering->repeated);
	map_free(&gathering->seen);
}
