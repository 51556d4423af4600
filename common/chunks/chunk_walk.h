/* Finds the streams and chunks of a .pt file, and its way past damage. */
#ifndef CHUNKS_CHUNK_WALK_H
#define CHUNKS_CHUNK_WALK_H

#include "common/format/decode.h"

/* All of it in memory, or else behind a descriptor that allows pread. */
struct chunk_file {
	uint8_t *bytes;
	int fd;
	uint64_t size;
	uint8_t *tail; /* whole chunks that are in no file, and count as following `size` */
	size_t tail_size;
};

/* NULL unless these bytes are in memory. */
const uint8_t *chunk_file_held(const struct chunk_file *file, uint64_t offset, size_t length);

enum chunk_step {
	CHUNK_STEP_STREAM, /* a stream begins */
	CHUNK_STEP_CHUNK,
	CHUNK_STEP_DAMAGE, /* bytes from `chunk.offset` up to `offset` were passed over */
	CHUNK_STEP_CUT,	   /* the file ends inside the chunk or header at `chunk.offset` */
	CHUNK_STEP_END,
};

/* Starts as { .file = ..., .verify = ... }. */
struct chunk_walk {
	const struct chunk_file *file;
	bool verify; /* check every payload; else only those that chunk_walk_payload is asked for */
	uint64_t offset;       /* where the next step begins */
	uint32_t version;      /* of the stream just begun */
	struct pt_chunk chunk; /* of the step just taken */

	uint64_t wasted; /* bytes of payloads that failed their check */
	uint8_t *window;
	size_t window_capacity, window_length;
	uint64_t window_offset;
};

enum chunk_step chunk_walk_step(struct chunk_walk *walk);
/* The current chunk's payload as stored, until the next call; NULL if it fails its check. */
const uint8_t *chunk_walk_payload(struct chunk_walk *walk);
void chunk_walk_free(struct chunk_walk *walk);

#endif
