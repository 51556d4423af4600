#include "common/chunks/chunk_walk.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/format/bytes.h"
#include "common/format/crc.h"

/* A quick walk skips most of a file, so it reads little ahead. */
#define QUICK_READ_AHEAD 2048
#define VERIFY_READ_AHEAD (256 * 1024)

void chunk_walk_free(struct chunk_walk *walk)
{
	free(walk->window);
}

static bool fits(uint64_t offset, size_t length, uint64_t size)
{
	return offset <= size && length <= size - offset;
}

const uint8_t *chunk_file_held(const struct chunk_file *file, uint64_t offset, size_t length)
{
	if (file->tail != NULL && offset >= file->size)
		return fits(offset - file->size, length, file->tail_size)
			       ? file->tail + (offset - file->size)
			       : NULL;
	return file->bytes != NULL && fits(offset, length, file->size) ? file->bytes + offset
								       : NULL;
}

/* Of the stored bytes or of the tail, whichever the walk is in: nothing spans both. */
static uint64_t end_of_part(const struct chunk_walk *walk)
{
	return walk->file->size + (walk->offset >= walk->file->size ? walk->file->tail_size : 0);
}

/* NULL if these bytes are past the end or cannot be read. */
static const uint8_t *view(struct chunk_walk *walk, uint64_t offset, size_t length)
{
	const uint64_t size = walk->file->size;
	const uint8_t *held = chunk_file_held(walk->file, offset, length);

	if (held != NULL || !fits(offset, length, size))
		return held;
	if (walk->window == NULL || offset < walk->window_offset ||
	    offset + length > walk->window_offset + walk->window_length) {
		size_t wanted = length + (walk->verify ? VERIFY_READ_AHEAD : QUICK_READ_AHEAD);

		if (wanted > size - offset)
			wanted = (size_t)(size - offset);
		RESERVE(walk->window, walk->window_capacity, wanted + 1);
		walk->window_offset = offset;
		walk->window_length = file_read_at(walk->file->fd, walk->window, wanted, offset);
		if (walk->window_length < length)
			return NULL;
	}
	return walk->window + (offset - walk->window_offset);
}

static bool stream_begins_at(struct chunk_walk *walk, uint64_t offset)
{
	const uint8_t *header = view(walk, offset, PT_STREAM_HEADER_SIZE);

	if (header == NULL || memcmp(header, PT_MAGIC, PT_MAGIC_SIZE) != 0)
		return false;
	walk->version = pt_load_u32(header + PT_MAGIC_SIZE);
	return true;
}

static bool chunk_begins_at(struct chunk_walk *walk, uint64_t offset, struct pt_chunk *chunk)
{
	const uint8_t *header = view(walk, offset, PT_CHUNK_HEADER_SIZE);

	return header != NULL && pt_get_chunk_header(header, chunk);
}

static const uint8_t *checked_payload(struct chunk_walk *walk, bool check)
{
	const struct pt_chunk *chunk = &walk->chunk;
	const uint8_t *payload = view(walk, chunk->offset + PT_CHUNK_HEADER_SIZE, chunk->length);

	if (payload == NULL || !check || pt_crc(payload, chunk->length) == chunk->crc)
		return payload;
	walk->wasted += chunk->length;
	return NULL;
}

const uint8_t *chunk_walk_payload(struct chunk_walk *walk)
{
	return checked_payload(walk, !walk->verify);
}

/* Moves to the first sound header from `offset` on, or to the end. */
static void resume(struct chunk_walk *walk, uint64_t offset)
{
	struct pt_chunk chunk;

	/* Headers nested in each other's payloads could have the file checked over and over. */
	while (walk->wasted / 4 <= walk->file->size &&
	       view(walk, offset, PT_STREAM_HEADER_SIZE) != NULL) {
		if (stream_begins_at(walk, offset) || chunk_begins_at(walk, offset, &chunk)) {
			walk->offset = offset;
			return;
		}
		offset++;
	}
	walk->offset = end_of_part(walk);
}

enum chunk_step chunk_walk_step(struct chunk_walk *walk)
{
	const uint64_t offset = walk->offset, end = end_of_part(walk), left = end - offset;

	walk->chunk.offset = offset;
	if (left == 0)
		return CHUNK_STEP_END;
	if (stream_begins_at(walk, offset)) {
		walk->offset += PT_STREAM_HEADER_SIZE;
		return CHUNK_STEP_STREAM;
	}

	const bool has_header = chunk_begins_at(walk, offset, &walk->chunk);
	const uint64_t size =
		PT_CHUNK_HEADER_SIZE + (has_header ? (uint64_t)walk->chunk.length : 0);

	if (has_header && size <= left && (!walk->verify || checked_payload(walk, true) != NULL)) {
		walk->offset += size;
		return CHUNK_STEP_CHUNK;
	}
	/* A chunk that was cut short may have another trace appended inside its length. */
	resume(walk, offset + (has_header ? PT_CHUNK_HEADER_SIZE : 1));
	return size > left && walk->offset == end ? CHUNK_STEP_CUT : CHUNK_STEP_DAMAGE;
}
