#include "common/load/open.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/import/import.h"
#include "common/trace/pt_read.h"
#include "common/trace/unwritten.h"

#define COPY_SIZE (256 * 1024)
#define MAX_PIPED_GIB 4
/* An unpacked trace up to this size stays in memory, as descriptors are scarcer. */
#define MAX_HELD_UNPACKED (16 << 20)

struct opening {
	const struct found_file *found;
	const struct open_options *options;
	struct datafile *datafile;
	struct chunk_file file;
	bool temporary; /* the descriptor is the only way to its bytes */
	bool foreign;
};

/* Returns the number of bytes, 0 at the end, or -1 and errno. */
typedef ssize_t byte_reader(void *context, void *buffer, size_t size);

static ssize_t read_pipe(void *context, void *buffer, size_t size)
{
	struct pollfd pipe = { .fd = *(const int *)context, .events = POLLIN };

	while (!parallel_cancelled()) {
		if (poll(&pipe, 1, PROGRESS_TICK_NS / 1000000) <= 0)
			continue;

		const ssize_t got = read(pipe.fd, buffer, size);

		if (got >= 0 || (errno != EINTR && errno != EAGAIN))
			return got;
	}
	return 0;
}

static ssize_t read_unpacked(void *context, void *buffer, size_t size)
{
	return parallel_cancelled() ? 0 : (ssize_t)input_read(context, buffer, size);
}

/* Readers go back and forth, so what can be read only in order goes to a temporary file. */
static void spool(struct opening *opening, byte_reader *read_bytes, void *context)
{
	struct chunk_file copy = { .fd = file_open_temporary() };
	char *buffer = xmalloc(COPY_SIZE);
	ssize_t got = 0;

	while (copy.fd != -1 && copy.size >> 30 < MAX_PIPED_GIB &&
	       (got = read_bytes(context, buffer, COPY_SIZE)) > 0 &&
	       file_write_all(copy.fd, buffer, (size_t)got) == 0)
		copy.size += (uint64_t)got;
	if (copy.size >> 30 >= MAX_PIPED_GIB)
		datafile_fail(opening->datafile,
			      "past the limit of %d GiB for a pipe or a packed trace",
			      MAX_PIPED_GIB);
	else if (got == -1)
		datafile_fail(opening->datafile, "%s", strerror(errno));
	else if (got > 0 || copy.fd == -1)
		datafile_fail(opening->datafile, "cannot keep a copy in %s: %s",
			      file_temporary_folder(), strerror(errno));
	free(buffer);
	close(opening->file.fd);
	opening->file = copy;
	opening->temporary = true;
}

static void open_bytes(struct opening *opening)
{
	const struct found_file *found = opening->found;
	const bool standard_input = strcmp(found->path, "-") == 0;
	int fd = standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
				: open(found->path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);

	opening->file = (struct chunk_file){ .fd = fd, .size = (uint64_t)found->status.st_size };
	opening->temporary = standard_input;
	if (fd == -1)
		datafile_fail(opening->datafile, "%s", strerror(errno));
	else if (!standard_input &&
		 (S_ISCHR(found->status.st_mode) || S_ISBLK(found->status.st_mode)))
		datafile_fail(opening->datafile, "a device, not a file");
	else if (!S_ISREG(found->status.st_mode))
		spool(opening, read_pipe, &fd);
}

static void hold_in_memory(struct chunk_file *file)
{
	file->bytes = xmalloc((size_t)file->size);
	file->size = file_read_at(file->fd, file->bytes, (size_t)file->size, 0);
	close(file->fd);
	file->fd = -1;
}

static void warn_if_unfinished(struct datafile *datafile, bool follow)
{
	if (!datafile_facts(datafile)->unfinished)
		return;
	if (datafile_facts(datafile)->writer_pid == 0)
		datafile_warn(datafile,
			      "byte %" PRIu64
			      ": the trace breaks off here: it was cut short, or its writer died",
			      datafile_facts(datafile)->sound_size);
	else if (!follow)
		datafile_warn(
			datafile,
			"byte %" PRIu64 ": the trace is still being written, by process %" PRId32,
			datafile_facts(datafile)->sound_size, datafile_facts(datafile)->writer_pid);
}

static void read_trace(struct opening *opening)
{
	const struct open_options *options = opening->options;
	struct datafile *unread = opening->datafile;
	struct live_tail tail = { 0 };

	if (!opening->temporary)
		unwritten_extend(datafile_path(unread), &opening->file, &tail);
	if (opening->temporary ? opening->file.size <= MAX_HELD_UNPACKED : options->hold)
		hold_in_memory(&opening->file);

	struct datafile *datafile = pt_read(datafile_path(unread), &opening->file, options->verify);

	unwritten_complete(datafile, &tail);
	opening->file = (struct chunk_file){ .fd = -1 }; /* the datafile has taken it over */
	if (!opening->temporary && !options->keep_open)
		datafile_close_file(datafile);
	if (!opening->temporary && (datafile_facts(datafile)->unfinished || opening->found->named))
		unwritten_warn_of_parts(datafile);
	warn_if_unfinished(datafile, options->follow);
	datafile_release(unread);
	opening->datafile = datafile;
}

static bool begins_trace(const uint8_t *head, size_t length)
{
	return length > 0 &&
	       memcmp(head, PT_MAGIC, length < PT_MAGIC_SIZE ? length : PT_MAGIC_SIZE) == 0;
}

static const char *foreign_cause(const uint8_t *head, size_t length)
{
	if (length == 0)
		return "the file is empty";
	if (length >= 4 && memcmp(head, "PK\3\4", 4) == 0)
		return "a zip archive, such as a PyTorch model, not a ptview trace";
	if (length >= 2 && head[0] == 0x80 && head[1] <= 5)
		return "a Python pickle, such as a PyTorch model, not a ptview trace";
	return "not a ptview trace, and no compiler's timings were found in it";
}

static void read_packed_trace(struct opening *opening, struct input *input)
{
	input_rewind(input);
	spool(opening, read_unpacked, input);
	if (input_state(input) == INPUT_REFUSED)
		datafile_fail(opening->datafile, "%s", input_problem(input));
	if (datafile_failure(opening->datafile) != NULL)
		return;
	read_trace(opening);
	if (input_state(input) == INPUT_DAMAGED)
		datafile_warn(opening->datafile, "%s", input_problem(input));
}

static void read_other(struct opening *opening)
{
	struct input *input = input_open(opening->file.fd);
	struct datafile *datafile = opening->datafile;
	uint8_t head[PT_MAGIC_SIZE];
	const size_t length = input_read(input, head, sizeof(head));

	if (begins_trace(head, length)) {
		read_packed_trace(opening, input);
	} else if (length >= 4 && memcmp(head, PT_MAGIC, 4) == 0) {
		datafile_fail(datafile, "a ptview trace whose first bytes are damaged, as by a "
					"transfer in text mode");
	} else {
		import_any(datafile, input);
		opening->foreign = datafile_is_empty(datafile) &&
				   datafile_warnings(datafile)->count == 0 &&
				   datafile_failure(datafile) == NULL;
		if (opening->foreign)
			datafile_fail(datafile, "%s", foreign_cause(head, length));
		else if (datafile_is_empty(datafile) && datafile_failure(datafile) == NULL)
			datafile_fail(datafile, "no timings could be read: %s",
				      datafile_warnings(datafile)->items[0].text);
	}
	input_close(input);
}

struct datafile *open_datafile(const struct found_file *file, const struct open_options *options,
			       bool *foreign)
{
	const char *name = strcmp(file->path, "-") == 0 ? STANDARD_INPUT_NAME : file->path;
	struct opening opening = { .found = file,
				   .options = options,
				   .datafile = datafile_new(name) };
	uint8_t head[PT_MAGIC_SIZE];

	open_bytes(&opening);
	if (datafile_failure(opening.datafile) == NULL) {
		if (begins_trace(head, file_read_at(opening.file.fd, head, sizeof(head), 0)))
			read_trace(&opening);
		else
			read_other(&opening);
	}
	if (opening.file.fd != -1)
		close(opening.file.fd);
	datafile_facts(opening.datafile)->status = file->status;
	*foreign = opening.foreign;
	return opening.datafile;
}
