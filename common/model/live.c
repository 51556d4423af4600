#include "common/model/live.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/format/live.h"
#include "common/model/names.h"
#include "common/model/reader.h"

static void add_open_work(struct source *source, const struct live_stack *stack)
{
	struct stream *stream = source->streams[source->stream_count - 1];
	const uint32_t index = map_get(&stream->units, stack->unit);

	if (index == MAP_MISSING || source->units[index]->unit.finished)
		return;

	struct open_work *open = stored_unit_add_open(source->units[index]);

	open->for_ns = stack->for_ns;
	open->pid = source->writer_pid;
	for (uint32_t i = 0; i < stack->depth; i++) {
		const enum pt_kind kind = live_kind(stack->labels[i]);
		const uint32_t id = stack->labels[i] & LIVE_ID_MASK;

		if (kind == PT_FUNCTION) {
			names_load_subjects(stream->names, source);
			open->function = names_label(stream->names, NAMES_OF_SUBJECTS, id);
		} else if (kind == PT_TIMER) {
			const label_id timer = names_label(stream->names, NAMES_OF_TIMERS, id);

			strings_add(&open->timers, "%s",
				    timer != LABEL_NONE ? label_name(timer) : "?");
		}
	}
}

/* The trace as it would be had the recorder written everything just now. */
static struct source *read_completed(const char *path, int fd, const struct live_tail *tail)
{
	const size_t written = (size_t)tail->offset, size = written + tail->chunks.length;
	const struct pt_file file = { .bytes = xmalloc(size), .fd = -1, .size = size };

	if (file_read_at(fd, file.bytes, written, 0) != written) {
		free(file.bytes);
		return NULL;
	}
	if (tail->chunks.length > 0)
		memcpy(file.bytes + written, tail->chunks.bytes, tail->chunks.length);

	struct source *source = reader_read(path, &file, true);

	source->sound_size = written;
	source->writer_pid = tail->pid;
	if (source->failure == NULL && source->stream_count > 0)
		for (const struct live_stack *stack = tail->stacks; stack; stack = stack->next)
			add_open_work(source, stack);
	return source;
}

static void warn_of_parts(struct source *source, const char *real_path)
{
	char *folder = xasprintf("%s" LIVE_PARTS_SUFFIX, real_path);

	if (source->writer_pid == 0 && access(folder, F_OK) == 0)
		source_warn(source, "other processes recorded into %s meanwhile", folder);
	free(folder);
}

/* A recorder that closed since the file was read has left no side file, but a longer trace. */
static bool has_grown(const struct source *source, int fd, struct live_tail *tail)
{
	struct stat status;

	if (fstat(fd, &status) != 0 || (uint64_t)status.st_size <= source->file.size)
		return false;
	tail->offset = (uint64_t)status.st_size;
	return true;
}

struct source *live_complete(struct source *source)
{
	char *real_path = realpath(source->path, NULL);
	const int fd = real_path != NULL ? open(real_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
	struct source *completed = NULL;
	struct live_tail tail;

	if (fd != -1) {
		if (live_read_tail(real_path, &tail) || has_grown(source, fd, &tail))
			completed = read_completed(source->path, fd, &tail);
		if (completed != NULL) {
			source_release(source);
			source = completed;
		}
		if (source->unfinished)
			warn_of_parts(source, real_path);
		live_tail_free(&tail);
		close(fd);
	}
	free(real_path);
	return source;
}
