#include "recorder/write/side_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "recorder/base/safe_file.h"
#include "recorder/base/state.h"

#define STAND_IN_PREFIX "/dev/shm/ptrec-"
#define POPULATE_FOR_WRITING 23 /* MADV_POPULATE_WRITE, which older headers lack */

struct mapping {
	struct mapping *next;
	void *start;
	size_t size;
	bool in_file, in_use;
};

static struct safe_file side;
static off_t side_size;
static struct mapping *mappings;

/*
 * A store to a mapped page raises SIGBUS if the file system finds no room for it. The ones listed
 * here overwrite allocated blocks in place. Copy-on-write and network file systems may not.
 */
static bool is_safe_to_map(const struct safe_file *file)
{
	enum {
		EXT = 0xef53,
		XFS = 0x58465342,
		TMPFS = 0x01021994,
		OVERLAY = 0x794c7630
	};
	struct statfs status;

	return fstatfs(file->descriptor, &status) == 0 &&
	       (status.f_type == EXT || status.f_type == XFS || status.f_type == TMPFS ||
		status.f_type == OVERLAY);
}

static bool create(const char *path)
{
	/* Held as long as the process lives: this is how a reader knows that it does. */
	struct flock alive = { .l_type = F_WRLCK, .l_whence = SEEK_SET };

	if (safe_file_open(&side, path, O_RDWR | O_CREAT | O_EXCL) != 0)
		return false;
	if (is_safe_to_map(&side) && fcntl(side.descriptor, F_OFD_SETLK, &alive) == 0)
		return true;
	unlink(path);
	safe_file_close(&side);
	return false;
}

/* A file in shared memory, and a link to it where the side file would be. */
static void create_stand_in(const char *path)
{
	char target[80];

	snprintf(target, sizeof(target), STAND_IN_PREFIX "%d-%lld", (int)getpid(),
		 (long long)clocks_read(CLOCK_REALTIME));
	if (create(target) && symlink(target, path) != 0) {
		unlink(target);
		safe_file_close(&side);
	}
}

void side_file_remove(const char *trace_path)
{
	char *path = live_path(trace_path);
	char target[80] = { 0 };
	const size_t prefix = strlen(STAND_IN_PREFIX);

	if (path == NULL)
		return;
	if (readlink(path, target, sizeof(target) - 1) > 0 &&
	    strncmp(target, STAND_IN_PREFIX, prefix) == 0 && strchr(target + prefix, '/') == NULL)
		unlink(target);
	unlink(path);
	free(path);
}

static void *map_file(size_t size)
{
	if (safe_file_size(&side) < side_size ||
	    safe_file_allocate(&side, side_size, (off_t)size) != 0)
		return MAP_FAILED;

	void *start =
		mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, side.descriptor, side_size);

	if (start == MAP_FAILED)
		return start;
	/* Takes the faults now, not in the host's timers, and as an error rather than a signal. */
	if (madvise(start, size, POPULATE_FOR_WRITING) != 0 && errno == EFAULT) {
		munmap(start, size);
		return MAP_FAILED;
	}
	side_size += (off_t)size;
	return start;
}

static struct mapping *add_mapping(size_t size)
{
	struct mapping *mapping = malloc(sizeof(*mapping));

	if (mapping == NULL)
		return NULL;
	*mapping = (struct mapping){ mappings, map_file(size), size, true, true };
	if (mapping->start == MAP_FAILED) {
		mapping->in_file = false;
		mapping->start = mmap(NULL, size, PROT_READ | PROT_WRITE,
				      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	}
	if (mapping->start != MAP_FAILED)
		return mappings = mapping;
	free(mapping);
	return NULL;
}

static size_t whole_pages(size_t size)
{
	const size_t page = (size_t)getpagesize();

	return (size + page - 1) / page * page;
}

struct live_header *side_file_open(const char *trace_path)
{
	char *path = trace_path != NULL ? live_path(trace_path) : NULL;

	if (path != NULL && !create(path))
		create_stand_in(path);
	free(path);
	side_size = 0;

	const struct mapping *mapping = add_mapping(whole_pages(sizeof(struct live_header)));

	if (side.descriptor != 0 && (mapping == NULL || !mapping->in_file)) {
		side_file_remove(trace_path);
		safe_file_close(&side);
	}
	if (mapping == NULL)
		return NULL;

	struct live_header *header = mapping->start;

	header->size = (uint32_t)mapping->size;
	return header;
}

struct live_region *side_file_take(size_t size, bool *in_file)
{
	struct mapping *mapping = mappings;

	size = whole_pages(size);
	while (mapping != NULL && (mapping->in_use || mapping->size != size))
		mapping = mapping->next;
	if (mapping == NULL && (mapping = add_mapping(size)) == NULL)
		return NULL;

	struct live_region *region = mapping->start;

	mapping->in_use = true;
	*in_file = mapping->in_file;
	region->size = (uint32_t)size;
	return region;
}

void side_file_give_back(struct live_region *region)
{
	PUBLISH(region->count, 0);
	for (struct mapping *mapping = mappings; mapping != NULL; mapping = mapping->next)
		if (mapping->start == region)
			mapping->in_use = false;
}

void side_file_close(bool keep_mapped)
{
	while (mappings != NULL) {
		struct mapping *mapping = mappings;

		mappings = mapping->next;
		if (!keep_mapped)
			munmap(mapping->start, mapping->size);
		free(mapping);
	}
	safe_file_close(&side);
}
