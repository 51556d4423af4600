#include "common/format/encode.h"

#include <stdlib.h>
#include <string.h>

#include "common/format/bytes.h"
#include "common/format/crc.h"

#define NAMES_CHUNK_SIZE (8u << 20)	      /* large, since names compress against each other */
#define MAX_NODE_SIZE (5 + 9 * PT_MAX_VARINT) /* without its counts */

uint8_t *pt_buffer_room(struct pt_buffer *buffer, size_t size)
{
	if (buffer->failed)
		return NULL;
	if (buffer->bytes == NULL || size > buffer->capacity - buffer->length) {
		const size_t capacity = buffer->capacity * 2 + size + 256;
		uint8_t *bytes = realloc(buffer->bytes, capacity);

		if (bytes == NULL) {
			buffer->failed = true;
			return NULL;
		}
		buffer->bytes = bytes;
		buffer->capacity = capacity;
	}
	return buffer->bytes + buffer->length;
}

void pt_buffer_clear(struct pt_buffer *buffer)
{
	buffer->length = 0;
	buffer->failed = false;
}

void pt_buffer_free(struct pt_buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (struct pt_buffer){ 0 };
}

static void put_bytes(struct pt_buffer *buffer, const void *bytes, size_t length)
{
	uint8_t *room = pt_buffer_room(buffer, length);

	if (room != NULL && length > 0) {
		memcpy(room, bytes, length);
		buffer->length += length;
	}
}

void pt_put_varint(struct pt_buffer *buffer, uint64_t value)
{
	uint8_t *room = pt_buffer_room(buffer, PT_MAX_VARINT);

	if (room != NULL)
		buffer->length += (size_t)(pt_store_varint(room, value) - room);
}

void pt_put_string(struct pt_buffer *buffer, const char *text)
{
	const size_t length = text != NULL ? strnlen(text, PT_MAX_STRING) : 0;

	pt_put_varint(buffer, length);
	put_bytes(buffer, text, length);
}

void pt_stream_header(uint8_t header[PT_STREAM_HEADER_SIZE])
{
	for (size_t i = 0; i < PT_MAGIC_SIZE; i++)
		header[i] = (uint8_t)PT_MAGIC[i];
	pt_store_u32(header + PT_MAGIC_SIZE, PT_VERSION);
}

static size_t begin_chunk(struct pt_buffer *buffer, enum pt_tag tag, uint16_t flags, uint32_t owner)
{
	const size_t start = buffer->length;
	const bool optional = tag == PT_TAG_META || tag == PT_TAG_MERGED ||
			      tag == PT_TAG_MORE_SUBJECTS || tag == PT_TAG_ATTRIBUTES ||
			      tag == PT_TAG_TIMER_SUMMARY || tag == PT_TAG_SUBJECT_SUMMARY ||
			      tag == PT_TAG_BUILD || tag == PT_TAG_STEPS ||
			      tag == PT_TAG_BUILD_LOSSES || tag == PT_TAG_INCLUDES;
	uint8_t header[PT_CHUNK_HEADER_SIZE] = {
		PT_CHUNK_MARK, (uint8_t)tag, (uint8_t)(flags | (optional ? 0 : PT_FLAG_REQUIRED)),
		(uint8_t)(flags >> 8)
	};

	pt_store_u32(header + PT_AT_OWNER, owner);
	put_bytes(buffer, header, sizeof(header));
	return start;
}

static void end_chunk(struct pt_buffer *buffer, size_t start)
{
	if (buffer->failed)
		return;

	uint8_t *header = buffer->bytes + start;
	const size_t length = buffer->length - start - PT_CHUNK_HEADER_SIZE;

	buffer->failed = length > PT_MAX_PAYLOAD;
	pt_store_u32(header + PT_AT_LENGTH, (uint32_t)length);
	pt_store_u32(header + PT_AT_PAYLOAD_CRC, pt_crc(header + PT_CHUNK_HEADER_SIZE, length));
}

void pt_seal(struct pt_buffer *chunks, uint64_t position)
{
	for (size_t at = 0; !chunks->failed && at < chunks->length;) {
		uint8_t *header = chunks->bytes + at;

		pt_store_u32(header + PT_AT_POSITION, (uint32_t)(position + at));
		pt_store_u32(header + PT_AT_HEADER_CRC, pt_crc(header, PT_AT_HEADER_CRC));
		at += PT_CHUNK_HEADER_SIZE + pt_load_u32(header + PT_AT_LENGTH);
	}
}

void pt_put_chunk(struct pt_buffer *buffer, enum pt_tag tag, uint16_t flags, uint32_t owner,
		  const void *payload, size_t length)
{
	const size_t start = begin_chunk(buffer, tag, flags, owner);

	put_bytes(buffer, payload, length);
	end_chunk(buffer, start);
}

void pt_put_meta(struct pt_buffer *buffer, uint32_t unit, const char *const *keys_and_values,
		 size_t pair_count)
{
	const size_t start = begin_chunk(buffer, PT_TAG_META, 0, unit);

	for (size_t i = 0; i < 2 * pair_count; i++)
		pt_put_string(buffer, keys_and_values[i]);
	end_chunk(buffer, start);
}

void pt_put_unit(struct pt_buffer *buffer, uint32_t unit, uint32_t run, const char *name)
{
	const size_t start = begin_chunk(buffer, PT_TAG_UNIT, 0, unit);

	pt_put_varint(buffer, run);
	pt_put_string(buffer, name);
	end_chunk(buffer, start);
}

void pt_put_unit_end(struct pt_buffer *buffer, uint32_t unit, const struct pt_unit_end *end)
{
	const size_t start = begin_chunk(buffer, PT_TAG_UNIT_END, 0, unit);

	for (size_t i = 0; i < PT_DETAIL_COUNT; i++)
		pt_put_varint(buffer, end->chunks[i]);
	pt_put_varint(buffer, end->whole.known & HAS_CLOCKS);
	pt_put_varint(buffer, (uint64_t)end->whole.elapsed);
	pt_put_varint(buffer, (uint64_t)end->whole.cpu);
	pt_put_varint(buffer, (uint64_t)end->whole.system);
	end_chunk(buffer, start);
}

void pt_put_loss(struct pt_buffer *buffer, uint32_t unit, uint64_t count, const char *text)
{
	const size_t start = begin_chunk(buffer, PT_TAG_LOSS, 0, unit);

	pt_put_varint(buffer, count);
	pt_put_string(buffer, text);
	end_chunk(buffer, start);
}

void pt_put_open(struct pt_buffer *buffer, uint32_t unit, const struct pt_open *open)
{
	const size_t start = begin_chunk(buffer, PT_TAG_OPEN, 0, unit);

	pt_put_varint(buffer, pt_zigzag(open->for_ns));
	pt_put_string(buffer, open->function);
	for (uint32_t i = 0; i < open->timer_count; i++)
		pt_put_string(buffer, open->timers[i]);
	end_chunk(buffer, start);
}

void pt_put_merged(struct pt_buffer *buffer)
{
	end_chunk(buffer, begin_chunk(buffer, PT_TAG_MERGED, 0, 0));
}

void pt_put_stream_end(struct pt_buffer *buffer)
{
	pt_put_chunk(buffer, PT_TAG_STREAM_END, 0, 0, NULL, 0);
}

enum pt_tag pt_names_tag(enum pt_kind kind)
{
	if (kind >= PT_DECLARATION)
		return PT_TAG_MORE_SUBJECTS;
	return kind >= PT_FUNCTION ? PT_TAG_SUBJECTS : PT_TAG_TIMERS;
}

void pt_names_put(struct pt_names *names, enum pt_kind kind, uint32_t id, const char *group,
		  const char *name)
{
	const enum pt_tag tag = pt_names_tag(kind);

	if (tag != names->tag || names->buffer->length - names->start > NAMES_CHUNK_SIZE)
		pt_names_end(names);
	if (names->kinds == 0)
		names->start = begin_chunk(names->buffer, tag, 0, 0);
	names->tag = tag;
	names->kinds |= 1u << kind;
	pt_put_varint(names->buffer, pt_zigzag((int64_t)id - names->last_id) << 3 | kind);
	names->last_id = id;
	if (kind == PT_TIMER)
		pt_put_string(names->buffer, group);
	pt_put_string(names->buffer, name);
}

void pt_names_end(struct pt_names *names)
{
	if (names->kinds != 0 && !names->buffer->failed) {
		pt_store_u32(names->buffer->bytes + names->start + PT_AT_OWNER, names->kinds);
		end_chunk(names->buffer, names->start);
	}
	names->kinds = names->last_id = 0;
}

void pt_attributes_put(struct pt_attributes *attributes, const struct pt_attribute *attribute)
{
	struct pt_buffer *buffer = attributes->buffer;
	const struct pt_attribute *last = &attributes->last;

	if (buffer->length - attributes->start > NAMES_CHUNK_SIZE)
		pt_attributes_end(attributes);
	if (last->subject == 0)
		attributes->start = begin_chunk(buffer, PT_TAG_ATTRIBUTES, 0, 0);
	pt_put_varint(buffer, pt_zigzag((int64_t)attribute->subject - last->subject));
	pt_put_varint(buffer, attribute->key);
	pt_put_varint(buffer, pt_zigzag((int64_t)attribute->other - last->other));
	pt_put_varint(buffer, attribute->number);
	attributes->last = *attribute;
}

void pt_attributes_end(struct pt_attributes *attributes)
{
	if (attributes->last.subject != 0)
		end_chunk(attributes->buffer, attributes->start);
	attributes->last = (struct pt_attribute){ 0 };
}

void pt_put_include(struct pt_buffer *payload, struct pt_include *last,
		    const struct pt_include *include)
{
	const int64_t last_line = include->includer == last->includer ? last->line : 0;

	pt_put_varint(payload, pt_zigzag((int64_t)include->includer - last->includer));
	pt_put_varint(payload, pt_zigzag((int64_t)include->header - last->header));
	pt_put_varint(payload, pt_zigzag(include->line - last_line) << 5 |
				       (include->in_system_header ? 16u : 0) |
				       (include->angled ? 8u : 0) | include->written_parts);
	*last = *include;
}

void pt_nodes_begin(struct pt_nodes *nodes, struct pt_buffer *buffer, enum pt_detail detail,
		    uint32_t unit, uint32_t scale)
{
	static const enum pt_tag tags[] = { PT_TAG_NODES, PT_TAG_TIMER_SUMMARY,
					    PT_TAG_SUBJECT_SUMMARY };

	nodes->buffer = buffer;
	nodes->start = begin_chunk(buffer, tags[detail], 0, unit);
	nodes->scale = scale;
	memset(&nodes->history, 0, sizeof(nodes->history));
	pt_put_varint(buffer, scale);
}

/* A node being written: its fields go to `at`, and the bits that announce them gather here. */
struct draft {
	uint8_t *at;
	unsigned head;
};

static void draft_field(struct draft *draft, unsigned bit, uint64_t value)
{
	draft->head |= bit;
	draft->at = pt_store_varint(draft->at, value);
}

static void draft_place(struct draft *draft, struct pt_history *history, const struct pt_node *node)
{
	uint64_t code = (uint64_t)node->id << 1;

	if (node->depth == history->depth)
		draft->head |= PT_NODE_SIBLING;
	else if (node->depth + 1 == history->depth)
		draft->head |= PT_NODE_UNCLE;
	else if (node->depth != history->depth + 1)
		draft_field(draft, PT_NODE_DEPTH, node->depth);
	history->depth = node->depth;
	if (node->depth == 0)
		return;

	if (node->subject) {
		code = pt_zigzag((int64_t)node->id - history->subject) << 1 | 1;
		history->subject = node->id;
	}
	if (history->next_code[history->slot] != code)
		draft_field(draft, PT_NODE_LABEL, code);
	history->next_code[history->slot] = code;
	history->slot = pt_slot(node->id, node->subject);
}

static void draft_system(struct draft *draft, uint8_t *last_share, int64_t cpu, int64_t system)
{
	if (pt_share_of(cpu, *last_share) == system)
		return;
	if (system >= 0 && system <= cpu && cpu > 0 && cpu < INT64_MAX / (PT_SHARE_WHOLE + 1)) {
		const uint8_t share = (uint8_t)((system * PT_SHARE_WHOLE + cpu - 1) / cpu);

		if (pt_share_of(cpu, share) == system) {
			draft->head |= PT_NODE_SHARE;
			*draft->at++ = *last_share = share;
			return;
		}
	}
	draft_field(draft, PT_NODE_SYSTEM, (uint64_t)system);
}

static void draft_clocks(struct draft *draft, struct pt_nodes *nodes, const struct figures *self)
{
	const int64_t elapsed = self->known & HAS_ELAPSED ? self->elapsed / nodes->scale : 0;
	const int64_t cpu = self->cpu / nodes->scale;

	if (self->known & HAS_ELAPSED)
		draft_field(draft, 0, (uint64_t)elapsed);
	if (self->known & HAS_CPU && cpu != elapsed)
		draft_field(draft, PT_NODE_WAIT, pt_zigzag(pt_wrapping_subtract(elapsed, cpu)));
	if (self->known & HAS_SPLIT)
		draft_system(draft, &nodes->history.share[nodes->history.slot],
			     self->known & HAS_CPU ? cpu : 0, self->system / nodes->scale);
}

static unsigned more_flags(const struct pt_history *history, const struct pt_node *node)
{
	const struct figures *self = &node->self;
	unsigned more = 0;

	if (self->known != history->known || self->missing != history->missing)
		more |= PT_MORE_MASKS;
	if (node->aside)
		more |= PT_MORE_ASIDE;
	if (self->known & HAS_MEMORY && self->memory != 0)
		more |= PT_MORE_MEMORY;
	if (node->count_count > 0)
		more |= PT_MORE_COUNTS;
	if (self->known & HAS_SPLIT && self->user != pt_wrapping_subtract(self->cpu, self->system))
		more |= PT_MORE_USER;
	return more;
}

void pt_nodes_put(struct pt_nodes *nodes, const struct pt_node *node)
{
	const struct figures *self = &node->self;
	const unsigned more = more_flags(&nodes->history, node);
	uint8_t *start = pt_buffer_room(nodes->buffer, MAX_NODE_SIZE + (size_t)node->count_count *
									       2 * PT_MAX_VARINT);

	if (start == NULL)
		return;

	struct draft draft = { .at = start + 1 };

	if (more != 0)
		draft_field(&draft, PT_NODE_MORE, more);
	if (more & PT_MORE_MASKS) {
		*draft.at++ = nodes->history.known = self->known;
		*draft.at++ = nodes->history.missing = self->missing;
	}
	draft_place(&draft, &nodes->history, node);
	if (self->known & HAS_CALLS && self->calls != 1)
		draft_field(&draft, PT_NODE_CALLS, (uint64_t)self->calls);
	draft_clocks(&draft, nodes, self);
	if (more & PT_MORE_USER)
		draft_field(&draft, 0, (uint64_t)(self->user / nodes->scale));
	if (more & PT_MORE_MEMORY)
		draft_field(&draft, 0, pt_zigzag(self->memory));
	if (more & PT_MORE_COUNTS)
		draft_field(&draft, 0, node->count_count);
	for (uint32_t i = 0; i < node->count_count; i++) {
		draft_field(&draft, 0, node->counts[i].counter);
		draft_field(&draft, 0, pt_zigzag(node->counts[i].value));
	}
	*start = (uint8_t)draft.head;
	nodes->buffer->length += (size_t)(draft.at - start);
}

void pt_nodes_end(struct pt_nodes *nodes)
{
	end_chunk(nodes->buffer, nodes->start);
}
