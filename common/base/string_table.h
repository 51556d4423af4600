/* Numbers the distinct strings that it is given from 0. A zeroed struct is empty. */
#ifndef BASE_STRING_TABLE_H
#define BASE_STRING_TABLE_H

#include "common/base/map.h"
#include "common/base/slice.h"

struct string_table {
	struct map by_hash;
	char *bytes; /* each text with a NUL */
	size_t length, capacity;
	struct string_table_entry *entries;
	size_t count, entry_capacity;
	uint32_t last;
};

uint32_t string_table_add(struct string_table *table, struct slice text);
/* MAP_MISSING if the text was never added. */
uint32_t string_table_find(const struct string_table *table, struct slice text);
/* Terminated. It lasts until the next string_table_add. */
struct slice string_table_text(const struct string_table *table, uint32_t index);
void string_table_free(struct string_table *table);

#endif
