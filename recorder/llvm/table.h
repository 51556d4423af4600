/* A hash table from bytes to records. The host must survive a lack of memory, so NULL tells it. */
#ifndef LLVM_TABLE_H
#define LLVM_TABLE_H

#include "common/base/slice.h"

/* A zeroed struct is empty. */
struct table {
	struct table_entry **slots;
	size_t count, capacity;
};

/* NULL if the key is not there. */
void *table_find(const struct table *table, struct slice key);
/* A new, zeroed record for a key that is not there. It never moves. */
void *table_add(struct table *table, struct slice key, size_t record_size);
/* The table's own copy of a record's key, with a terminator. */
const char *table_key(const void *record);
/* Calls `release`, unless that is NULL, for each record. */
void table_free(struct table *table, void (*release)(void *record));

#endif
