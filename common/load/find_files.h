/* Turns the paths that a user gave into a list of files, each once. */
#ifndef LOAD_FIND_FILES_H
#define LOAD_FIND_FILES_H

#include <sys/stat.h>

#include "common/base/map.h"
#include "common/base/strings.h"
#include "common/base/warnings.h"

struct found_file {
	char *path; /* "-" is standard input */
	struct stat status;
	bool named; /* by the user, rather than met in a folder */
};

struct found_folder {
	const char *path;  /* borrowed */
	size_t first, end; /* its files among those found */
	size_t others;	   /* entries that are no files: pipes, sockets, broken links */
	bool overlaps;	   /* some of it had been reached already */
};

struct found_files {
	struct found_file *files;
	size_t count, capacity;
	uint64_t total_size;
	struct found_folder *folders; /* that the user named */
	size_t folder_count, folder_capacity;
	struct warnings unreadable; /* what lies inside folders */
	struct strings repeated;    /* named paths that had been reached already */
	struct map seen;	    /* by device and inode */
};

/* Keeps a file from being found in folders. */
void find_files_except(struct found_files *found, const char *path);
/* Adds a file, or all files below a folder in the order of their names. 0, or -1 and errno. */
int find_files_path(struct found_files *found, const char *path);
void find_files_free(struct found_files *found);

#endif
