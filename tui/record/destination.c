#include "tui/record/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/load/load.h"

#define COPY_BLOCK (256 * 1024)

static char *system_error(const char *path)
{
	return xasprintf("%s: %s", path, strerror(errno));
}

static bool has_contents(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static char *check_is_trace(const char *path)
{
	if (!has_contents(path))
		return NULL;

	char magic[PT_MAGIC_SIZE];
	const int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd == -1)
		return system_error(path);

	const size_t length = file_read_at(fd, magic, sizeof(magic), 0);

	close(fd);
	if (memcmp(magic, PT_MAGIC, length) == 0)
		return NULL;
	return xasprintf("%s: not a .pt trace, so it is left alone; choose another output with -o",
			 path);
}

static char *find_next_run(const struct record_options *options, uint32_t *run)
{
	char *error = NULL;

	*run = 0;
	if (!options->append || !has_contents(options->output))
		return NULL;

	struct trace *trace =
		load_trace(&options->output, 1, &(struct load_options){ .lazy = true }, &error);

	if (trace == NULL)
		return error;
	if (trace_unit_count(trace) > 0 || trace_has(trace, LABEL_STEP))
		*run = trace_run(trace, trace_run_count(trace) - 1) + 1;
	trace_free(trace);
	return *run > PT_MAX_RUN ? xasprintf("%s: no room for another run", options->output) : NULL;
}

char *destination_check(const char *path)
{
	char *error = check_is_trace(path);
	struct stat status;

	if (error != NULL)
		return error;
	/* Opening a pipe and closing it again would give its reader the end of the file. */
	if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
		return NULL;

	struct replacement *trial = replacement_begin(path);

	if (trial == NULL)
		return system_error(path);
	replacement_abandon(trial);
	return NULL;
}

char *destination_check_recording(const struct record_options *options)
{
	char *error = destination_check(options->output);
	uint32_t run;

	return error != NULL ? error : find_next_run(options, &run);
}

static int copy_contents(int from, int to)
{
	char *block = xmalloc(COPY_BLOCK);
	ssize_t length;

	lseek(from, 0, SEEK_SET);
	while ((length = read(from, block, COPY_BLOCK)) > 0 &&
	       file_write_all(to, block, (size_t)length) == 0)
		continue;
	free(block);
	return length == 0 ? 0 : -1;
}

static int copy_file(const char *path, int to)
{
	const int from = open(path, O_RDONLY | O_CLOEXEC);

	if (from == -1)
		return -1;

	const int result = copy_contents(from, to), cause = errno;

	close(from);
	errno = cause;
	return result;
}

/* Two traces joined end to end are a valid trace, so earlier runs are copied unchanged. */
static int put_in_place(const struct record_options *options, int scratch)
{
	struct replacement *file = replacement_begin(options->output);

	if (file == NULL)
		return -1;
	if ((options->append && has_contents(options->output) &&
	     copy_file(options->output, replacement_fd(file)) == -1) ||
	    copy_contents(scratch, replacement_fd(file)) == -1) {
		replacement_abandon(file);
		return -1;
	}
	return replacement_commit(file);
}

/* Locks the folder, because the file itself is about to be replaced or may not exist yet. */
static int lock_folder(const char *path)
{
	char *copy = xstrdup(path);
	const int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd != -1)
		flock(fd, LOCK_EX);
	free(copy);
	return fd;
}

bool destination_has_units(const char *path)
{
	char *error = NULL;
	struct trace *trace =
		has_contents(path)
			? load_trace(&path, 1, &(struct load_options){ .lazy = true }, &error)
			: NULL;
	const bool has_units = error != NULL || (trace != NULL && trace_unit_count(trace) > 0);

	trace_free(trace);
	free(error);
	return has_units;
}

char *destination_store(const struct record_options *options, struct collected *collected,
			int scratch, uint32_t *run)
{
	const int lock = options->append ? lock_folder(options->output) : -1;
	char *error = find_next_run(options, run);

	if (error == NULL &&
	    (collect_save(collected, scratch, *run) == -1 || put_in_place(options, scratch) == -1))
		error = system_error(options->output);
	if (lock != -1)
		close(lock);
	return error;
}
