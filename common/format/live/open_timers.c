#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/format/crc.h"
#include "common/format/decode.h"
#include "common/format/live/open_timers.h"

struct open_name {
	uint32_t label;
	char *name; /* NULL until it is found */
};

/* Sorted by label. If a label is here twice, bsearch always finds the same entry. */
struct open_names {
	struct open_name *entries;
	size_t count;
};

static int compare_labels(const void *left, const void *right)
{
	const uint32_t first = ((const struct open_name *)left)->label,
		       second = ((const struct open_name *)right)->label;

	return (first > second) - (first < second);
}

static struct open_name *look_up(const struct open_names *names, uint32_t label)
{
	const struct open_name key = { .label = label & ~LIVE_UNFOCUSED };

	return bsearch(&key, names->entries, names->count, sizeof(key), compare_labels);
}

static bool list_labels(struct open_names *names, const struct live_stack *stacks)
{
	size_t count = 1;

	for (const struct live_stack *stack = stacks; stack != NULL; stack = stack->next)
		count += stack->depth;
	names->entries = calloc(count, sizeof(*names->entries));
	if (names->entries == NULL)
		return false;
	for (const struct live_stack *stack = stacks; stack != NULL; stack = stack->next)
		for (uint32_t i = 0; i < stack->depth; i++)
			names->entries[names->count++].label = stack->labels[i] & ~LIVE_UNFOCUSED;
	qsort(names->entries, names->count, sizeof(*names->entries), compare_labels);
	return true;
}

static void read_names(struct open_names *names, int trace, const struct pt_chunk *chunk)
{
	uint8_t *payload = malloc(chunk->length);
	struct pt_cursor cursor = { 0 };

	if (payload != NULL &&
	    pread(trace, payload, chunk->length, (off_t)chunk->offset + PT_CHUNK_HEADER_SIZE) ==
		    (ssize_t)chunk->length &&
	    pt_crc(payload, chunk->length) == chunk->crc)
		cursor = (struct pt_cursor){ .at = payload, .end = payload + chunk->length };
	for (struct pt_name name = { 0 }; pt_get_name(&cursor, &name);) {
		struct open_name *entry = look_up(names, live_label(name.kind, name.id));

		if (entry != NULL) {
			free(entry->name);
			entry->name = strndup(name.name.bytes, name.name.length);
		}
	}
	free(payload);
}

static void read_stream(struct open_names *names, int trace, uint64_t stream_start)
{
	struct pt_chunk chunk = { .offset = stream_start + PT_STREAM_HEADER_SIZE };
	uint8_t header[PT_CHUNK_HEADER_SIZE];

	while (pread(trace, header, sizeof(header), (off_t)chunk.offset) == sizeof(header) &&
	       pt_get_chunk_header(header, &chunk)) {
		if (chunk.tag == PT_TAG_TIMERS || chunk.tag == PT_TAG_SUBJECTS)
			read_names(names, trace, &chunk);
		chunk.offset += PT_CHUNK_HEADER_SIZE + chunk.length;
	}
}

static void put_stack(const struct open_names *names, const struct live_stack *stack,
		      struct pt_buffer *buffer)
{
	const char **timers = calloc(stack->depth + 1, sizeof(*timers));
	struct pt_open open = { .for_ns = stack->for_ns, .function = "", .timers = timers };

	if (timers == NULL)
		return;
	for (uint32_t i = 0; i < stack->depth; i++) {
		const char *name = look_up(names, stack->labels[i])->name;

		if (live_kind(stack->labels[i]) == PT_TIMER)
			timers[open.timer_count++] = name != NULL ? name : "?";
		else if (live_kind(stack->labels[i]) == PT_FUNCTION)
			open.function = name != NULL ? name : "?";
	}
	pt_put_open(buffer, stack->unit, &open);
	free(timers);
}

void open_timers_put(int trace, const struct live_tail *tail, struct pt_buffer *buffer)
{
	struct open_names names = { 0 };

	if (tail->stacks == NULL || !list_labels(&names, tail->stacks))
		return;
	read_stream(&names, trace, tail->stream_start);
	for (const struct live_stack *stack = tail->stacks; stack != NULL; stack = stack->next)
		put_stack(&names, stack, buffer);
	if (!buffer->failed)
		pt_seal(buffer, tail->offset - tail->stream_start + tail->chunks.length);
	for (size_t i = 0; i < names.count; i++)
		free(names.entries[i].name);
	free(names.entries);
}
