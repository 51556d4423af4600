#include "common/base/string_table.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct lexicon_entry {
	size_t start;
	uint32_t length;
	uint32_t follower; /* the text that came next last time: passes run in a fixed order */
};

struct json_text lexicon_text(const struct lexicon *lexicon, uint32_t index)
{
	const struct lexicon_entry *entry = &lexicon->entries[index];

	return (struct json_text){ lexicon->bytes + entry->start, entry->length };
}

static bool holds(const struct lexicon *lexicon, uint32_t index, struct json_text text)
{
	const struct json_text known = lexicon_text(lexicon, index);

	return known.length == text.length && memcmp(known.bytes, text.bytes, text.length) == 0;
}

static uint32_t append(struct lexicon *lexicon, struct json_text text)
{
	const uint32_t index = (uint32_t)lexicon->count++;

	RESERVE(lexicon->bytes, lexicon->capacity, lexicon->length + text.length + 1);
	RESERVE(lexicon->entries, lexicon->entry_capacity, lexicon->count);
	lexicon->entries[index] =
		(struct lexicon_entry){ lexicon->length, (uint32_t)text.length, index };
	memcpy(lexicon->bytes + lexicon->length, text.bytes, text.length);
	lexicon->length += text.length;
	lexicon->bytes[lexicon->length++] = '\0';
	return index;
}

static uint32_t find_or_append(struct lexicon *lexicon, struct json_text text)
{
	const uint32_t next = (uint32_t)lexicon->count;

	for (uint64_t seed = 0;; seed++) {
		const uint64_t hash = hash_bytes(text.bytes, text.length, seed);
		const uint32_t index = map_get_or_put(&lexicon->by_hash, hash, next);

		if (index == next)
			return append(lexicon, text);
		if (holds(lexicon, index, text))
			return index;
	}
}

uint32_t lexicon_add(struct lexicon *lexicon, struct json_text text)
{
	const uint32_t last = lexicon->last;

	if (lexicon->count == 0 || !holds(lexicon, lexicon->entries[last].follower, text)) {
		const uint32_t index = find_or_append(lexicon, text);

		lexicon->entries[last].follower = index;
	}
	return lexicon->last = lexicon->entries[last].follower;
}

void lexicon_free(struct lexicon *lexicon)
{
	map_free(&lexicon->by_hash);
	free(lexicon->bytes);
	free(lexicon->entries);
}
