/* A hash table from 64-bit keys to array indexes. A zeroed struct is an empty map. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

#define MAP_MISSING UINT32_MAX

struct map {
	struct map_slot *slots;
	size_t count, capacity;
};

uint32_t map_get(const struct map *map, uint64_t key);
/* Returns the key's value, after storing `value` if the key was new. */
uint32_t map_get_or_put(struct map *map, uint64_t key, uint32_t value);
void map_put(struct map *map, uint64_t key, uint32_t value);
/* For values that are sets of bits. A missing key has no bits. */
uint32_t map_get_bits(const struct map *map, uint64_t key);
void map_add_bits(struct map *map, uint64_t key, uint32_t bits);
/* Tells the processor that the key will soon be looked up. */
void map_prefetch(const struct map *map, uint64_t key);
/* Empties the map and keeps its room. */
void map_clear(struct map *map);
void map_free(struct map *map);

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);

#endif
