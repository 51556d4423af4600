#include "common/trace/unwritten.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/trace/id_table.h"

static void add_open_work(struct datafile *datafile, const struct live_stack *stack)
{
	struct stream *stream = datafile->streams[datafile->stream_count - 1];
	const uint32_t index = map_get(&stream->units, stack->unit);

	if (index == MAP_MISSING || datafile->units[index]->unit.finished)
		return;

	struct open_work *open = stored_unit_add_open(datafile->units[index]);

	open->for_ns = stack->for_ns;
	open->moved_ns = stack->moved_ns;
	datafile->units[index]->unit.settled_ns = stack->settled_ns;
	open->pid = datafile->facts.writer_pid;
	for (uint32_t i = 0; i < stack->depth; i++) {
		const enum pt_kind kind = live_kind(stack->labels[i]);
		const uint32_t id = stack->labels[i] & LIVE_ID_MASK;

		if (kind == PT_FUNCTION) {
			id_table_load_subjects(stream->ids, datafile);
			open->function = id_table_label(stream->ids, IDS_OF_SUBJECTS, id);
		} else if (kind == PT_TIMER) {
			const label_id timer = id_table_label(stream->ids, IDS_OF_TIMERS, id);

			strings_add(&open->timers, "%s",
				    timer != LABEL_NONE ? label_name(timer) : "?");
		}
	}
}

static bool ends_its_stream(const struct chunk_file *file)
{
	uint8_t header[PT_CHUNK_HEADER_SIZE];
	struct pt_chunk chunk;

	return file->size >= sizeof(header) &&
	       file_read_at(file->fd, header, sizeof(header), file->size - sizeof(header)) ==
		       sizeof(header) &&
	       pt_get_chunk_header(header, &chunk) && chunk.tag == PT_TAG_STREAM_END;
}

void unwritten_extend(const char *path, struct chunk_file *file, struct live_tail *tail)
{
	struct stat status;

	*tail = (struct live_tail){ 0 };
	if (ends_its_stream(file))
		return;

	char *real_path = realpath(path, NULL);
	const bool found = real_path != NULL && live_tail_read(real_path, tail);

	free(real_path);
	/* A recorder that has just closed leaves no side file, but a longer trace. */
	if (fstat(file->fd, &status) == 0)
		file->size = (uint64_t)status.st_size;
	if (!found)
		return;
	if (tail->offset > file->size) {
		live_tail_free(tail);
		return;
	}
	file->size = tail->offset;
	file->tail = tail->chunks.bytes;
	file->tail_size = tail->chunks.length;
	tail->chunks = (struct pt_buffer){ 0 };
}

static void warn_of_later_version(struct datafile *datafile, unsigned version)
{
	char *real_path = realpath(datafile->path, NULL);
	char *side_path = real_path != NULL ? live_path(real_path) : NULL;

	datafile_warn(datafile,
		      "the latest figures are missing: %s was left out, as side file version %u "
		      "needs a newer ptview",
		      side_path != NULL ? side_path : "one file", version);
	free(side_path);
	free(real_path);
}

void unwritten_complete(struct datafile *datafile, struct live_tail *tail)
{
	datafile->facts.writer_pid = tail->pid;
	if (tail->later_version != 0)
		warn_of_later_version(datafile, tail->later_version);
	if (datafile->failure == NULL && datafile->stream_count > 0)
		for (const struct live_stack *stack = tail->stacks; stack; stack = stack->next)
			add_open_work(datafile, stack);
	live_tail_free(tail);
}

void unwritten_warn_of_parts(struct datafile *datafile)
{
	char *real_path = realpath(datafile->path, NULL);

	if (real_path == NULL)
		return;

	char *folder = xasprintf("%s" LIVE_PARTS_SUFFIX, real_path);

	if (datafile->facts.writer_pid == 0 && access(folder, F_OK) == 0)
		datafile_warn(datafile, "other processes recorded into %s meanwhile", folder);
	free(folder);
	free(real_path);
}
