/* Spells out what a dead writer had open, for a trace that is about to lose its side file. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/format/crc.h"
#include "common/format/decode.h"
#include "common/format/live/live.h"

struct spelling {
	uint32_t label;
	char *name; /* NULL until it is found */
};

/* Sorted by label. One that is here twice is always found in the same place. */
struct glossary {
	struct spelling *spellings;
	size_t count;
};

static int compare_labels(const void *left, const void *right)
{
	const uint32_t first = ((const struct spelling *)left)->label,
		       second = ((const struct spelling *)right)->label;

	return (first > second) - (first < second);
}

static struct spelling *look_up(const struct glossary *glossary, uint32_t label)
{
	const struct spelling key = { .label = label & ~LIVE_UNFOCUSED };

	return bsearch(&key, glossary->spellings, glossary->count, sizeof(key), compare_labels);
}

static bool list_labels(struct glossary *glossary, const struct live_stack *stacks)
{
	size_t count = 1;

	for (const struct live_stack *stack = stacks; stack != NULL; stack = stack->next)
		count += stack->depth;
	glossary->spellings = calloc(count, sizeof(*glossary->spellings));
	if (glossary->spellings == NULL)
		return false;
	for (const struct live_stack *stack = stacks; stack != NULL; stack = stack->next)
		for (uint32_t i = 0; i < stack->depth; i++)
			glossary->spellings[glossary->count++].label =
				stack->labels[i] & ~LIVE_UNFOCUSED;
	qsort(glossary->spellings, glossary->count, sizeof(*glossary->spellings), compare_labels);
	return true;
}

static void read_names(struct glossary *glossary, int trace, const struct pt_chunk *chunk)
{
	uint8_t *payload = malloc(chunk->length);
	struct pt_cursor cursor = { 0 };

	if (payload != NULL &&
	    pread(trace, payload, chunk->length, (off_t)chunk->offset + PT_CHUNK_HEADER_SIZE) ==
		    (ssize_t)chunk->length &&
	    pt_crc(payload, chunk->length) == chunk->crc)
		cursor = (struct pt_cursor){ .at = payload, .end = payload + chunk->length };
	for (struct pt_name name = { 0 }; pt_get_name(&cursor, &name);) {
		struct spelling *spelling = look_up(glossary, live_label(name.kind, name.id));

		if (spelling != NULL) {
			free(spelling->name);
			spelling->name = strndup(name.name.bytes, name.name.length);
		}
	}
	free(payload);
}

static void read_stream(struct glossary *glossary, int trace, uint64_t stream_start)
{
	struct pt_chunk chunk = { .offset = stream_start + PT_STREAM_HEADER_SIZE };
	uint8_t header[PT_CHUNK_HEADER_SIZE];

	while (pread(trace, header, sizeof(header), (off_t)chunk.offset) == sizeof(header) &&
	       pt_get_chunk_header(header, &chunk)) {
		if (chunk.tag == PT_TAG_TIMERS || chunk.tag == PT_TAG_SUBJECTS)
			read_names(glossary, trace, &chunk);
		chunk.offset += PT_CHUNK_HEADER_SIZE + chunk.length;
	}
}

static void put_stack(const struct glossary *glossary, const struct live_stack *stack,
		      struct pt_buffer *buffer)
{
	const char **timers = calloc(stack->depth + 1, sizeof(*timers));
	struct pt_open open = { .for_ns = stack->for_ns, .function = "", .timers = timers };

	if (timers == NULL)
		return;
	for (uint32_t i = 0; i < stack->depth; i++) {
		const char *name = look_up(glossary, stack->labels[i])->name;

		if (live_kind(stack->labels[i]) == PT_TIMER)
			timers[open.timer_count++] = name != NULL ? name : "?";
		else if (live_kind(stack->labels[i]) == PT_FUNCTION)
			open.function = name != NULL ? name : "?";
	}
	pt_put_open(buffer, stack->unit, &open);
	free(timers);
}

void live_put_open(int trace, const struct live_tail *tail, struct pt_buffer *buffer)
{
	struct glossary glossary = { 0 };

	if (tail->stacks == NULL || !list_labels(&glossary, tail->stacks))
		return;
	read_stream(&glossary, trace, tail->stream_start);
	for (const struct live_stack *stack = tail->stacks; stack != NULL; stack = stack->next)
		put_stack(&glossary, stack, buffer);
	if (!buffer->failed)
		pt_seal(buffer, tail->offset - tail->stream_start + tail->chunks.length);
	for (size_t i = 0; i < glossary.count; i++)
		free(glossary.spellings[i].name);
	free(glossary.spellings);
}
