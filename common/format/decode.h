/* The one decoder of the .pt format. Every read goes through a cursor that checks its bounds. */
#ifndef FORMAT_DECODE_H
#define FORMAT_DECODE_H

#include <stddef.h>

#include "common/format/layout.h"

/* Once it has failed, it stays at its end and gives zeros and empty strings. */
struct pt_cursor {
	const uint8_t *at, *end;
	bool failed;
};

/* Points into the payload, and has no terminator. */
struct pt_string {
	const char *bytes;
	size_t length;
};

struct pt_chunk {
	uint64_t offset; /* of its header in the file */
	uint32_t owner, position, length, crc;
	uint16_t flags;
	uint8_t tag;
};

static inline bool pt_more(const struct pt_cursor *cursor)
{
	return cursor->at < cursor->end;
}

/* False unless the header is sound. Leaves `offset` alone. */
bool pt_get_chunk_header(const uint8_t header[PT_CHUNK_HEADER_SIZE], struct pt_chunk *chunk);

uint64_t pt_get_varint(struct pt_cursor *cursor);
struct pt_string pt_get_string(struct pt_cursor *cursor);
struct pt_string pt_get_unit(struct pt_cursor *cursor, uint32_t *run);
void pt_get_unit_end(struct pt_cursor *cursor, struct pt_unit_end *end);

/* Zeroed before a chunk's first name, and left as it is between names. */
struct pt_name {
	enum pt_kind kind;
	uint32_t id;
	struct pt_string group, name;
};

/* False at the end of the payload, or if the cursor has failed. */
bool pt_get_name(struct pt_cursor *cursor, struct pt_name *name);

/* The same for attributes and includes, each zeroed before the first in the same way. */
bool pt_get_attribute(struct pt_cursor *cursor, struct pt_attribute *attribute);
bool pt_get_include(struct pt_cursor *cursor, struct pt_include *include);

struct pt_node_reader {
	struct pt_cursor cursor;
	int64_t scale;
	uint32_t nodes_read;
	struct pt_history history;
};

void pt_node_reader_begin(struct pt_node_reader *reader, struct pt_cursor payload);
/*
 * False at the end of the payload, or if the cursor has failed. `counts` is left NULL: the caller
 * must take `count_count` of them with pt_get_count before the next node.
 */
bool pt_get_node(struct pt_node_reader *reader, struct pt_node *node);
struct pt_count pt_get_count(struct pt_node_reader *reader);

#endif
