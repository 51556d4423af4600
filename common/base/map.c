#include "common/base/map.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

struct map_slot {
	uint64_t key;
	uint32_t value_plus_one; /* 0 in a free slot */
};

static uint64_t mix(uint64_t bits)
{
	bits = (bits ^ (bits >> 32)) * GOLDEN_RATIO;
	return bits ^ (bits >> 29);
}

static size_t home_of(const struct map *map, uint64_t key)
{
	return (size_t)(mix(key * GOLDEN_RATIO) >> 16) & (map->capacity - 1);
}

uint32_t map_get_bits(const struct map *map, uint64_t key)
{
	const uint32_t bits = map_get(map, key);

	return bits == MAP_MISSING ? 0 : bits;
}

void map_add_bits(struct map *map, uint64_t key, uint32_t bits)
{
	const uint32_t before = map_get_or_put(map, key, bits);

	if ((before | bits) != before)
		map_put(map, key, before | bits);
}

void map_prefetch(const struct map *map, uint64_t key)
{
	if (map->capacity > 0)
		__builtin_prefetch(&map->slots[home_of(map, key)]);
}

static struct map_slot *find_slot(const struct map *map, uint64_t key)
{
	const size_t mask = map->capacity - 1;
	size_t at = home_of(map, key);

	while (map->slots[at].value_plus_one != 0 && map->slots[at].key != key)
		at = (at + 1) & mask;
	return &map->slots[at];
}

static void grow(struct map *map)
{
	const struct map old = *map;

	map->capacity = old.capacity > 0 ? old.capacity * 2 : 16;
	map->slots = xcalloc(map->capacity, sizeof(*map->slots));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].value_plus_one != 0)
			*find_slot(map, old.slots[i].key) = old.slots[i];
	free(old.slots);
}

uint32_t map_get(const struct map *map, uint64_t key)
{
	return map->capacity > 0 ? find_slot(map, key)->value_plus_one - 1 : MAP_MISSING;
}

uint32_t map_get_or_put(struct map *map, uint64_t key, uint32_t value)
{
	if (map->count * 2 >= map->capacity)
		grow(map);

	struct map_slot *slot = find_slot(map, key);

	if (slot->value_plus_one == 0) {
		*slot = (struct map_slot){ key, value + 1 };
		map->count++;
	}
	return slot->value_plus_one - 1;
}

void map_put(struct map *map, uint64_t key, uint32_t value)
{
	if (map_get_or_put(map, key, value) != value)
		find_slot(map, key)->value_plus_one = value + 1;
}

void map_clear(struct map *map)
{
	if (map->count > 0)
		memset(map->slots, 0, map->capacity * sizeof(*map->slots));
	map->count = 0;
}

void map_free(struct map *map)
{
	free(map->slots);
	*map = (struct map){ 0 };
}

static uint64_t load_word(const uint8_t *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed)
{
	const uint8_t *at = bytes;
	uint64_t first = seed * GOLDEN_RATIO + length, second = GOLDEN_RATIO;

	if (length < 8) {
		for (size_t i = 0; i < length; i++)
			second = second << 8 | at[i];
		return mix(mix(first) + second * GOLDEN_RATIO);
	}
	/* Two lanes hide the latency of the multiplication; the last words may overlap. */
	for (; length > 16; at += 16, length -= 16) {
		first = mix(first ^ load_word(at));
		second = mix(second ^ load_word(at + 8));
	}
	if (length > 8)
		first = mix(first ^ load_word(at));
	return mix(mix(second ^ load_word(at + length - 8)) + first * GOLDEN_RATIO);
}
