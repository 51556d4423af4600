#include "recorder/llvm/table.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define FIRST_CAPACITY 1024
#define HASH_FACTOR UINT64_C(0x9e3779b97f4a7c15)

struct table_entry {
	uint64_t hash;
	struct slice key; /* after the record */
	uint64_t record[];
};

static uint64_t mix(uint64_t hash, const char *bytes, size_t length)
{
	uint64_t word = 0;

	memcpy(&word, bytes, length);
	hash = (hash ^ word) * HASH_FACTOR;
	return hash ^ hash >> 32;
}

static uint64_t hash_of(struct slice key)
{
	const size_t word = sizeof(uint64_t);
	uint64_t hash = key.length;

	if (key.length < word)
		return mix(hash, key.text, key.length);
	for (size_t at = 0; at + word < key.length; at += word)
		hash = mix(hash, key.text + at, word);
	return mix(hash, key.text + key.length - word, word);
}

void *table_find(const struct table *table, struct slice key)
{
	if (table->count == 0)
		return NULL;

	const uint64_t hash = hash_of(key);

	for (size_t at = hash;; at++) {
		struct table_entry *entry = table->slots[at & (table->capacity - 1)];

		if (entry == NULL)
			return NULL;
		if (entry->hash == hash && entry->key.length == key.length &&
		    memcmp(entry->key.text, key.text, key.length) == 0)
			return entry->record;
	}
}

static void place(struct table *table, struct table_entry *entry)
{
	size_t at = entry->hash;

	while (table->slots[at & (table->capacity - 1)] != NULL)
		at++;
	table->slots[at & (table->capacity - 1)] = entry;
	table->count++;
}

static bool grow(struct table *table)
{
	struct table larger = { .capacity = table->capacity > 0 ? table->capacity * 4
								: FIRST_CAPACITY };

	larger.slots = calloc(larger.capacity, sizeof(*larger.slots));
	if (larger.slots == NULL)
		return false;
	for (size_t i = 0; i < table->capacity; i++)
		if (table->slots[i] != NULL)
			place(&larger, table->slots[i]);
	free(table->slots);
	*table = larger;
	return true;
}

void *table_add(struct table *table, struct slice key, size_t record_size)
{
	if (table->count >= table->capacity / 2 && !grow(table))
		return NULL;

	struct table_entry *entry = calloc(1, sizeof(*entry) + record_size + key.length + 1);

	if (entry == NULL)
		return NULL;
	entry->hash = hash_of(key);
	entry->key.text = memcpy((char *)entry->record + record_size, key.text, key.length);
	entry->key.length = key.length;
	place(table, entry);
	return entry->record;
}

const char *table_key(const void *record)
{
	const void *entry = (const char *)record - offsetof(struct table_entry, record);

	return ((const struct table_entry *)entry)->key.text;
}

void table_free(struct table *table, void (*release)(void *record))
{
	for (size_t i = 0; i < table->capacity; i++) {
		if (table->slots[i] != NULL && release != NULL)
			release(table->slots[i]->record);
		free(table->slots[i]);
	}
	free(table->slots);
	*table = (struct table){ 0 };
}
