#include "common/import/chrome/lexicon.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct json_text lexicon_text(const struct lexicon *lexicon, uint32_t index)
{
	const size_t start = lexicon->starts[index];

	return (struct json_text){ lexicon->bytes + start, lexicon->starts[index + 1] - start - 1 };
}

static bool holds(const struct lexicon *lexicon, uint32_t index, struct json_text text)
{
	const struct json_text known = lexicon_text(lexicon, index);

	return known.length == text.length && memcmp(known.bytes, text.bytes, text.length) == 0;
}

static void append(struct lexicon *lexicon, struct json_text text)
{
	RESERVE(lexicon->bytes, lexicon->capacity, lexicon->length + text.length + 1);
	RESERVE(lexicon->starts, lexicon->start_capacity, lexicon->count + 2);
	memcpy(lexicon->bytes + lexicon->length, text.bytes, text.length);
	lexicon->starts[lexicon->count++] = lexicon->length;
	lexicon->length += text.length;
	lexicon->bytes[lexicon->length++] = '\0';
	lexicon->starts[lexicon->count] = lexicon->length;
}

uint32_t lexicon_add(struct lexicon *lexicon, struct json_text text)
{
	const uint32_t next = (uint32_t)lexicon->count;

	if (next > 0 && holds(lexicon, lexicon->last, text))
		return lexicon->last;
	for (uint64_t seed = 0;; seed++) {
		const uint64_t hash = hash_bytes(text.bytes, text.length, seed);

		lexicon->last = map_get_or_put(&lexicon->by_hash, hash, next);
		if (lexicon->last == next)
			append(lexicon, text);
		if (lexicon->last == next || holds(lexicon, lexicon->last, text))
			return lexicon->last;
	}
}

void lexicon_free(struct lexicon *lexicon)
{
	map_free(&lexicon->by_hash);
	free(lexicon->bytes);
	free(lexicon->starts);
}
