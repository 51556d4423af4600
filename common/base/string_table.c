#include "common/base/string_table.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct string_table_entry {
	size_t start;
	uint32_t length;
	uint32_t follower; /* the text that came next last time: passes run in a fixed order */
};

struct slice string_table_text(const struct string_table *table, uint32_t index)
{
	const struct string_table_entry *entry = &table->entries[index];

	return (struct slice){ table->bytes + entry->start, entry->length };
}

static bool holds(const struct string_table *table, uint32_t index, struct slice text)
{
	const struct slice known = string_table_text(table, index);

	return known.length == text.length && memcmp(known.text, text.text, text.length) == 0;
}

static uint32_t append(struct string_table *table, struct slice text)
{
	const uint32_t index = (uint32_t)table->count++;

	RESERVE(table->bytes, table->capacity, table->length + text.length + 1);
	RESERVE(table->entries, table->entry_capacity, table->count);
	table->entries[index] =
		(struct string_table_entry){ table->length, (uint32_t)text.length, index };
	memcpy(table->bytes + table->length, text.text, text.length);
	table->length += text.length;
	table->bytes[table->length++] = '\0';
	return index;
}

static uint32_t find_or_append(struct string_table *table, struct slice text)
{
	const uint32_t next = (uint32_t)table->count;

	for (uint64_t seed = 0;; seed++) {
		const uint64_t hash = hash_bytes(text.text, text.length, seed);
		const uint32_t index = map_get_or_put(&table->by_hash, hash, next);

		if (index == next)
			return append(table, text);
		if (holds(table, index, text))
			return index;
	}
}

uint32_t string_table_find(const struct string_table *table, struct slice text)
{
	for (uint64_t seed = 0;; seed++) {
		const uint32_t index =
			map_get(&table->by_hash, hash_bytes(text.text, text.length, seed));

		if (index == MAP_MISSING || holds(table, index, text))
			return index;
	}
}

uint32_t string_table_add(struct string_table *table, struct slice text)
{
	const uint32_t last = table->last;

	if (table->count == 0 || !holds(table, table->entries[last].follower, text)) {
		const uint32_t index = find_or_append(table, text);

		table->entries[last].follower = index;
	}
	return table->last = table->entries[last].follower;
}

void string_table_free(struct string_table *table)
{
	map_free(&table->by_hash);
	free(table->bytes);
	free(table->entries);
}
