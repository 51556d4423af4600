/*
 * The one encoder of the .pt format. It needs only libc and never exits, as libptrec holds it.
 *
 * Chunks are built in a buffer, which needs no lock on the file. pt_seal then gives them their
 * places in a stream, just before they are written.
 */
#ifndef FORMAT_ENCODE_H
#define FORMAT_ENCODE_H

#include <stddef.h>

#include "common/format/layout.h"

/* A zeroed struct is an empty buffer. */
struct pt_buffer {
	uint8_t *bytes;
	size_t length, capacity;
	bool failed; /* out of memory, or a chunk too long: the contents must not be written */
};

/* Returns room for `size` more bytes, which the caller counts in `length`; NULL on failure. */
uint8_t *pt_buffer_room(struct pt_buffer *buffer, size_t size);
/* Empties the buffer, forgets a failure and keeps the room. */
void pt_buffer_clear(struct pt_buffer *buffer);
void pt_buffer_free(struct pt_buffer *buffer);

/* The parts of a payload that is built in a buffer of its own, for pt_put_chunk. */
void pt_put_varint(struct pt_buffer *buffer, uint64_t value);
void pt_put_string(struct pt_buffer *buffer, const char *text);

void pt_stream_header(uint8_t header[PT_STREAM_HEADER_SIZE]);

/* `position` is the number of bytes already in the stream, its header included. */
void pt_seal(struct pt_buffer *chunks, uint64_t position);

/* A chunk whose payload is ready-made. PT_FLAG_REQUIRED is added where the tag calls for it. */
void pt_put_chunk(struct pt_buffer *buffer, enum pt_tag tag, uint16_t flags, uint32_t owner,
		  const void *payload, size_t length);

/* Each of these adds one chunk. Strings are cut at PT_MAX_STRING bytes. */
void pt_put_meta(struct pt_buffer *buffer, uint32_t unit, const char *const *keys_and_values,
		 size_t pair_count);
void pt_put_unit(struct pt_buffer *buffer, uint32_t unit, uint32_t run, const char *name);
void pt_put_unit_end(struct pt_buffer *buffer, uint32_t unit, const struct pt_unit_end *end);
/* Shown as "TEXT: COUNT", counts of one text added up; or as the text alone if `count` is 0. */
void pt_put_loss(struct pt_buffer *buffer, uint32_t unit, uint64_t count, const char *text);
void pt_put_open(struct pt_buffer *buffer, uint32_t unit, const struct pt_open *open);
void pt_put_merged(struct pt_buffer *buffer);
void pt_put_stream_end(struct pt_buffer *buffer);

/*
 * Names, in any order of ids. A later name for an id replaces the earlier one in the whole
 * stream. A name goes out before the first node that uses it. Chunks begin as they are needed;
 * nothing else may be put in the buffer before pt_names_end. Starts as { .buffer = ... }.
 */
struct pt_names {
	struct pt_buffer *buffer;
	size_t start;
	uint32_t kinds, last_id; /* of the open chunk; no kinds if there is none */
	enum pt_tag tag;
};

/* The chunk that holds names of this kind. A change of it between names begins a new chunk. */
enum pt_tag pt_names_tag(enum pt_kind kind);
/* `group` is stored for timers only, and may be NULL. */
void pt_names_put(struct pt_names *names, enum pt_kind kind, uint32_t id, const char *group,
		  const char *name);
void pt_names_end(struct pt_names *names);

/*
 * Attributes, after the names that they refer to. They are smallest in the order of their subjects.
 * Nothing else may be put in the buffer before pt_attributes_end. Starts as { .buffer = ... }.
 */
struct pt_attributes {
	struct pt_buffer *buffer;
	size_t start;
	struct pt_attribute last; /* of the open chunk; its subject is 0 if there is none */
};

void pt_attributes_put(struct pt_attributes *attributes, const struct pt_attribute *attribute);
void pt_attributes_end(struct pt_attributes *attributes);

/* Adds to a payload of includes. `last` is zeroed before the first. Smallest if they are sorted. */
void pt_put_include(struct pt_buffer *payload, struct pt_include *last,
		    const struct pt_include *include);

/* One chunk of nodes, at most PT_MAX_CHUNK_NODES. The struct takes 9 kB. */
struct pt_nodes {
	struct pt_buffer *buffer;
	size_t start;
	int64_t scale;
	struct pt_history history;
};

/* Every time in the chunk must be a multiple of `scale` nanoseconds, which is usually 1. */
void pt_nodes_begin(struct pt_nodes *nodes, struct pt_buffer *buffer, enum pt_detail detail,
		    uint32_t unit, uint32_t scale);
/*
 * Lossless. A node is smallest with one call, CPU time equal to elapsed, system time from
 * pt_share_of with the share of its timer's last node, and the same masks as the node before.
 */
void pt_nodes_put(struct pt_nodes *nodes, const struct pt_node *node);
void pt_nodes_end(struct pt_nodes *nodes);

#endif
