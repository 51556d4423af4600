#include "common/format/decode.h"

#include <string.h>

#include "common/format/bytes.h"
#include "common/format/crc.h"

static uint8_t fail(struct pt_cursor *cursor)
{
	cursor->failed = true;
	cursor->at = cursor->end;
	return 0;
}

static inline uint8_t get_byte(struct pt_cursor *cursor)
{
	return pt_more(cursor) ? *cursor->at++ : fail(cursor);
}

static inline uint64_t get_varint(struct pt_cursor *cursor)
{
	uint64_t value = 0;

	for (unsigned shift = 0; shift < 64 && pt_more(cursor); shift += 7) {
		const uint8_t byte = *cursor->at++;

		value |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return shift == 63 && byte > 1 ? fail(cursor) : value;
	}
	return fail(cursor);
}

uint64_t pt_get_varint(struct pt_cursor *cursor)
{
	return get_varint(cursor);
}

static inline uint32_t get_at_most(struct pt_cursor *cursor, uint32_t limit)
{
	const uint64_t value = get_varint(cursor);

	return value <= limit ? (uint32_t)value : fail(cursor);
}

static inline uint32_t checked_id(struct pt_cursor *cursor, uint64_t id)
{
	return id >= 1 && id <= PT_MAX_ID ? (uint32_t)id : fail(cursor);
}

struct pt_string pt_get_string(struct pt_cursor *cursor)
{
	size_t length = get_at_most(cursor, PT_MAX_STRING);

	if (length > (size_t)(cursor->end - cursor->at))
		length = fail(cursor);
	cursor->at += length;
	return (struct pt_string){ (const char *)cursor->at - length, length };
}

bool pt_get_chunk_header(const uint8_t header[PT_CHUNK_HEADER_SIZE], struct pt_chunk *chunk)
{
	if (header[0] != PT_CHUNK_MARK ||
	    pt_load_u32(header + PT_AT_HEADER_CRC) != pt_crc(header, PT_AT_HEADER_CRC))
		return false;
	chunk->tag = header[PT_AT_TAG];
	chunk->flags = (uint16_t)(header[PT_AT_FLAGS] | header[PT_AT_FLAGS + 1] << 8);
	chunk->owner = pt_load_u32(header + PT_AT_OWNER);
	chunk->position = pt_load_u32(header + PT_AT_POSITION);
	chunk->length = pt_load_u32(header + PT_AT_LENGTH);
	chunk->crc = pt_load_u32(header + PT_AT_PAYLOAD_CRC);
	return chunk->length <= PT_MAX_PAYLOAD;
}

struct pt_string pt_get_unit(struct pt_cursor *cursor, uint32_t *run)
{
	*run = get_at_most(cursor, PT_MAX_RUN);
	return pt_get_string(cursor);
}

void pt_get_unit_end(struct pt_cursor *cursor, struct pt_unit_end *end)
{
	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		end->chunks[i] = get_at_most(cursor, UINT32_MAX);

	const uint32_t known = get_at_most(cursor, HAS_ALL) & HAS_CLOCKS;
	const int64_t elapsed = (int64_t)get_varint(cursor);
	const int64_t cpu = (int64_t)get_varint(cursor);
	const int64_t system = (int64_t)get_varint(cursor);

	end->whole = figures_measured(known);
	if (known & HAS_ELAPSED)
		end->whole.elapsed = elapsed;
	if (known & HAS_CPU)
		end->whole.cpu = cpu;
	if (known & HAS_SPLIT) {
		end->whole.system = system;
		end->whole.user = pt_wrapping_subtract(cpu, system);
	}
}

bool pt_get_name(struct pt_cursor *cursor, struct pt_name *name)
{
	if (!pt_more(cursor))
		return false;

	const uint64_t code = get_varint(cursor);

	name->kind = (code & 7) < PT_KIND_COUNT ? (enum pt_kind)(code & 7) : fail(cursor);
	name->id = checked_id(cursor, name->id + (uint64_t)pt_unzigzag(code >> 3));
	name->group = name->kind == PT_TIMER ? pt_get_string(cursor) : (struct pt_string){ "", 0 };
	name->name = pt_get_string(cursor);
	return !cursor->failed;
}

static uint32_t get_next_id(struct pt_cursor *cursor, uint32_t last)
{
	return checked_id(cursor, last + (uint64_t)pt_unzigzag(get_varint(cursor)));
}

bool pt_get_attribute(struct pt_cursor *cursor, struct pt_attribute *attribute)
{
	if (!pt_more(cursor))
		return false;
	attribute->subject = get_next_id(cursor, attribute->subject);
	attribute->key = get_at_most(cursor, UINT32_MAX);
	attribute->other = get_next_id(cursor, attribute->other);
	attribute->number = get_at_most(cursor, UINT32_MAX);
	return !cursor->failed;
}

bool pt_get_include(struct pt_cursor *cursor, struct pt_include *include)
{
	if (!pt_more(cursor))
		return false;

	const uint64_t includer = include->includer + (uint64_t)pt_unzigzag(get_varint(cursor));

	include->header = get_next_id(cursor, include->header);

	const uint64_t place = get_varint(cursor);

	include->line = (includer == include->includer ? include->line : 0) +
			(uint32_t)pt_unzigzag(place >> 5);
	include->includer = includer != 0 ? checked_id(cursor, includer) : 0;
	include->in_system_header = place & 16;
	include->angled = place & 8;
	include->written_parts = place & PT_MAX_WRITTEN_PARTS;
	return !cursor->failed;
}

void pt_node_reader_begin(struct pt_node_reader *reader, struct pt_cursor payload)
{
	memset(reader, 0, sizeof(*reader));
	reader->cursor = payload;
	reader->scale = get_at_most(&reader->cursor, UINT32_MAX);
	if (reader->scale == 0 || !pt_more(&reader->cursor))
		fail(&reader->cursor);
}

static inline void get_place(struct pt_cursor *cursor, struct pt_node_reader *reader, unsigned head,
			     struct pt_node *node)
{
	struct pt_history *history = &reader->history;
	const unsigned place = head & PT_NODE_PLACE;
	const bool is_root = reader->nodes_read++ == 0;

	node->depth = place == PT_NODE_DEPTH ? get_at_most(cursor, history->depth + 1)
					     : history->depth + 1 - place;
	if ((node->depth == 0) != is_root || node->depth > PT_MAX_DEPTH ||
	    reader->nodes_read > PT_MAX_CHUNK_NODES ||
	    (is_root && (node->aside || head & PT_NODE_LABEL)))
		fail(cursor);
	history->depth = node->depth;
	if (is_root)
		return;

	const uint64_t code =
		head & PT_NODE_LABEL ? get_varint(cursor) : history->next_code[history->slot];

	node->subject = code & 1;
	node->id = checked_id(cursor, node->subject
					      ? history->subject + (uint64_t)pt_unzigzag(code >> 1)
					      : code >> 1);
	if (node->subject)
		history->subject = node->id;
	history->next_code[history->slot] = code;
	history->slot = pt_slot(node->id, node->subject);
}

static inline void scale_time(struct pt_cursor *cursor, int64_t *time, int64_t scale)
{
	if (__builtin_mul_overflow(*time, scale, time))
		fail(cursor);
}

static inline void get_clocks(struct pt_cursor *cursor, struct pt_node_reader *reader,
			      unsigned head, unsigned more, struct figures *self)
{
	uint8_t *share = &reader->history.share[reader->history.slot];

	if (self->known & HAS_ELAPSED)
		self->elapsed = (int64_t)get_varint(cursor);
	if (self->known & HAS_CPU)
		self->cpu = head & PT_NODE_WAIT
				    ? pt_wrapping_subtract(self->elapsed,
							   pt_unzigzag(get_varint(cursor)))
				    : self->elapsed;
	if (self->known & HAS_SPLIT) {
		if (head & PT_NODE_SHARE)
			*share = get_byte(cursor);
		self->system = head & PT_NODE_SYSTEM ? (int64_t)get_varint(cursor)
						     : pt_share_of(self->cpu, *share);
		self->user = more & PT_MORE_USER ? (int64_t)get_varint(cursor)
						 : pt_wrapping_subtract(self->cpu, self->system);
	}
	if (reader->scale != 1) {
		scale_time(cursor, &self->elapsed, reader->scale);
		scale_time(cursor, &self->cpu, reader->scale);
		scale_time(cursor, &self->user, reader->scale);
		scale_time(cursor, &self->system, reader->scale);
	}
}

bool pt_get_node(struct pt_node_reader *reader, struct pt_node *node)
{
	struct pt_cursor cursor = reader->cursor; /* a copy stays in registers */
	struct pt_history *history = &reader->history;

	if (!pt_more(&cursor))
		return false;

	const unsigned head = get_byte(&cursor);
	const unsigned more = head & PT_NODE_MORE ? get_at_most(&cursor, PT_MORE_ALL) : 0;

	if (more & PT_MORE_MASKS) {
		history->known = (uint8_t)get_at_most(&cursor, HAS_ALL | MEMORY_IS_PEAK);
		history->missing = (uint8_t)get_at_most(&cursor, HAS_ALL);
	}
	*node = (struct pt_node){
		.aside = more & PT_MORE_ASIDE,
		.self = { .known = history->known, .missing = history->missing },
	};
	get_place(&cursor, reader, head, node);
	if (node->self.known & HAS_CALLS)
		node->self.calls = head & PT_NODE_CALLS ? (int64_t)get_varint(&cursor) : 1;
	get_clocks(&cursor, reader, head, more, &node->self);
	if (more & PT_MORE_MEMORY && node->self.known & HAS_MEMORY)
		node->self.memory = pt_unzigzag(get_varint(&cursor));
	if (more & PT_MORE_COUNTS)
		node->count_count = get_at_most(&cursor, (uint32_t)(cursor.end - cursor.at) / 2);
	reader->cursor = cursor;
	return !cursor.failed;
}

struct pt_count pt_get_count(struct pt_node_reader *reader)
{
	const uint32_t counter = checked_id(&reader->cursor, get_varint(&reader->cursor));

	return (struct pt_count){ counter, pt_unzigzag(get_varint(&reader->cursor)) };
}
