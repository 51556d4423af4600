#include "recorder/write/claim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/format/live/open_timers.h"
#include "recorder/base/clocks.h"
#include "recorder/ptrec.h"
#include "recorder/write/side_file.h"

#define APPENDING (O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK)
#define READER_WAIT_MS 1000 /* for someone to open the other end of a named pipe */
#define MAX_ATTEMPTS 10000
#define COPY_SIZE 65536

/* NULL if out of memory. */
static char *join(const char *first, const char *between, const char *last)
{
	char *path;

	return asprintf(&path, "%s%s%s", first, between, last) < 0 ? NULL : path;
}

/* A file system without locks counts as free. */
static bool try_lock(const struct safe_file *file)
{
	return flock(file->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* Unlocked first, as a child between fork and exec may share the descriptor. */
static void unlock_and_close(struct safe_file *file)
{
	if (safe_file_size(file) >= 0)
		flock(file->descriptor, LOCK_UN);
	safe_file_close(file);
}

static void append_open_work(const struct safe_file *file, const char *path,
			     const struct live_tail *tail)
{
	struct pt_buffer chunks = { 0 };
	struct safe_file trace;

	if (safe_file_open(&trace, path, O_RDONLY | O_NONBLOCK) != 0)
		return;
	open_timers_put(trace.descriptor, tail, &chunks);
	if (!chunks.failed)
		safe_file_write(file, chunks.bytes, chunks.length);
	pt_buffer_free(&chunks);
	safe_file_close(&trace);
}

/* Adds to a locked trace what its killed writer left in the side file. */
static void salvage(const struct safe_file *file, const char *path)
{
	struct live_tail tail;

	if (live_tail_read(path, &tail)) {
		/* A failure leaves a trace that is cut short, as it was. */
		if (ftruncate(file->descriptor, (off_t)tail.offset) == 0 &&
		    safe_file_write(file, tail.chunks.bytes, tail.chunks.length) == 0)
			append_open_work(file, path, &tail);
		live_tail_free(&tail);
	}
	side_file_remove(path);
}

/* Appends the whole part, or on failure none of it. */
static int append_part(const struct safe_file *whole, const struct safe_file *part)
{
	const off_t start = safe_file_size(whole);
	char *block = malloc(COPY_SIZE);
	int error = block == NULL ? ENOMEM : 0;

	for (off_t done = 0; error == 0;) {
		const ssize_t length = pread(part->descriptor, block, COPY_SIZE, done);

		if (length == 0)
			break;
		error = length < 0 ? errno : safe_file_write(whole, block, (size_t)length);
		done += length;
	}
	free(block);
	if (error != 0 && ftruncate(whole->descriptor, start) != 0)
		return errno;
	return error;
}

enum part_action {
	PARTS_FIND,
	PARTS_APPEND,
	PARTS_DISCARD,
};

/* Returns 0 or an errno value; EAGAIN if the part is still being written, or is too new. */
static int visit_part(const char *path, enum part_action action, const struct safe_file *whole)
{
	struct safe_file part;
	int error = safe_file_open(&part, path, O_RDWR | O_APPEND | O_NONBLOCK | O_NOFOLLOW);

	/* An empty one is new, and its writer is about to lock it. */
	if (error != 0 || !part.regular || safe_file_size(&part) == 0 || !try_lock(&part) ||
	    access(path, F_OK) != 0 || live_later_version(path) != 0) {
		safe_file_close(&part);
		return EAGAIN;
	}
	if (action != PARTS_FIND) {
		salvage(&part, path);
		error = action == PARTS_APPEND ? append_part(whole, &part) : 0;
		if (error == 0 && unlink(path) != 0)
			error = errno;
	}
	unlock_and_close(&part);
	return error;
}

static bool names_a_part(const char *name)
{
	const size_t length = strlen(name);

	return strncmp(name, "part-", 5) == 0 && strcmp(name + length - 3, ".pt") == 0;
}

/* Returns 0 if it met a finished part, EAGAIN if none, or another errno value. */
static int visit_parts(const char *trace_path, enum part_action action,
		       const struct safe_file *whole)
{
	char *directory = join(trace_path, "", LIVE_PARTS_SUFFIX);
	DIR *listing = directory != NULL ? opendir(directory) : NULL;
	int result = EAGAIN;

	for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
		char *path =
			names_a_part(entry->d_name) ? join(directory, "/", entry->d_name) : NULL;
		const int error = path != NULL ? visit_part(path, action, whole) : EAGAIN;

		if (error != EAGAIN && (result == 0 || result == EAGAIN))
			result = error;
		free(path);
	}
	if (listing != NULL) {
		closedir(listing);
		rmdir(directory);
	}
	free(directory);
	return result;
}

/* Whoever holds the trace's lock looks for parts after letting go, so none is overlooked. */
static int append_finished_parts(const char *path)
{
	int error = 0;

	for (int i = 0; i < MAX_ATTEMPTS && error == 0 && visit_parts(path, PARTS_FIND, NULL) == 0;
	     i++) {
		struct safe_file whole;

		error = safe_file_open(&whole, path, APPENDING);
		if (error != 0)
			break;
		if (!try_lock(&whole) || live_later_version(path) != 0) {
			safe_file_close(&whole);
			break;
		}
		salvage(&whole, path);
		error = visit_parts(path, PARTS_APPEND, &whole);
		if (error == EAGAIN)
			error = 0;
		unlock_and_close(&whole);
	}
	return error;
}

static int open_at(struct claim *claim, const char *path, int flags)
{
	int error = safe_file_open(&claim->file, path, flags);

	for (int waited = 0; error == ENXIO && waited < READER_WAIT_MS; waited++) {
		nanosleep(&(struct timespec){ .tv_nsec = NS_PER_MS }, NULL);
		error = safe_file_open(&claim->file, path, flags);
	}
	if (error != 0)
		return error;
	claim->path = realpath(path, NULL);
	if (claim->path == NULL && errno != ENOMEM && !claim->file.regular)
		claim->path = strdup(path); /* realpath fails on a pipe's /dev/fd/N */
	return claim->path != NULL ? 0 : errno;
}

static void discard_side_file(struct claim *claim)
{
	claim->discarded_version = live_later_version(claim->path);
	side_file_remove(claim->path);
}

static int open_in_directory(struct claim *claim, const char *directory, const char *stem,
			     bool make)
{
	int error = EEXIST;

	/* The directory of parts is removed whenever it is empty. */
	for (int i = 0; i < MAX_ATTEMPTS && (error == EEXIST || (make && error == ENOENT)); i++) {
		char name[96];

		if (make && mkdir(directory, 0777) != 0 && errno != EEXIST)
			return errno;
		snprintf(name, sizeof(name), "%.40s-%d-%d.pt", stem, (int)getpid(), i);

		char *path = join(directory, "/", name);

		error = path != NULL ? open_at(claim, path, APPENDING | O_EXCL) : ENOMEM;
		free(path);
	}
	if (error == 0) {
		try_lock(&claim->file);
		discard_side_file(claim);
	}
	return error;
}

static int open_part(struct claim *claim)
{
	char *directory = join(claim->path, "", LIVE_PARTS_SUFFIX);

	safe_file_close(&claim->file);
	claim->whole = claim->path;
	claim->path = NULL;

	const int error =
		directory != NULL ? open_in_directory(claim, directory, "part", true) : ENOMEM;

	free(directory);
	return error;
}

static int prepare_to_append(struct claim *claim)
{
	char start[PT_MAGIC_SIZE + 1];
	const size_t length = safe_file_read_text(claim->path, start, sizeof(start));

	if (memcmp(start, PT_MAGIC, length) != 0)
		return EINVAL;
	if (length == 0)
		discard_side_file(claim);
	else
		salvage(&claim->file, claim->path);
	return 0;
}

static int prepare_to_replace(struct claim *claim)
{
	discard_side_file(claim);
	visit_parts(claim->path, PARTS_DISCARD, NULL);
	return safe_file_size(&claim->file) == 0 || ftruncate(claim->file.descriptor, 0) == 0
		       ? 0
		       : errno;
}

static int open_file(struct claim *claim, const char *path, unsigned flags)
{
	const char *program = program_invocation_short_name;
	const int error = open_at(claim, path, APPENDING);

	if (error == EISDIR)
		return open_in_directory(claim, path,
					 *program && *program != '.' ? program : "trace", false);
	if (error != 0 || !claim->file.regular)
		return error;
	if (!try_lock(&claim->file) ||
	    (flags & PTREC_OPEN_APPEND && safe_file_size(&claim->file) > 0 &&
	     live_later_version(claim->path) != 0))
		return flags & PTREC_OPEN_EXCLUSIVE ? EBUSY : open_part(claim);
	return flags & PTREC_OPEN_APPEND ? prepare_to_append(claim) : prepare_to_replace(claim);
}

int claim_open(struct claim *claim, const char *path, unsigned flags)
{
	*claim = (struct claim){ 0 };

	const int error = open_file(claim, path, flags);

	if (error != 0)
		claim_forget(claim);
	return error;
}

int claim_close(struct claim *claim)
{
	const bool regular = claim->file.regular;
	int error = 0;

	/* A file system on a server may report a failed write only here. */
	if (safe_file_size(&claim->file) >= 0) {
		flock(claim->file.descriptor, LOCK_UN);
		if (close(claim->file.descriptor) != 0 && errno != EINTR)
			error = errno;
	}
	claim->file = (struct safe_file){ 0 };
	if (regular && error == 0)
		error = append_finished_parts(claim->whole != NULL ? claim->whole : claim->path);
	claim_forget(claim);
	return error;
}

void claim_forget(struct claim *claim)
{
	safe_file_close(&claim->file);
	free(claim->path);
	free(claim->whole);
	*claim = (struct claim){ 0 };
}
