/* Metadata, held as a list of key, value, key, value... */
#ifndef TRACE_META_H
#define TRACE_META_H

#include "common/base/string_table.h"
#include "common/base/strings.h"

/* NULL if there is no such key. */
const char *meta_get(const struct strings *meta, const char *key);
/* Copies both, and replaces the key's value if it has one. */
void meta_set(struct strings *meta, const char *key, const char *value);
/* Adds the keys of `defaults` that `meta` lacks. */
void meta_inherit(struct strings *meta, const struct strings *defaults);

/* The different values of each key over many units, in order of arrival. Starts zeroed. */
struct meta_summary {
	struct string_table keys;
	struct string_table *values; /* by the index of the key */
	size_t capacity;
};

void meta_summary_add(struct meta_summary *summary, const struct strings *meta);
/* An empty table if no unit has the key. */
const struct string_table *meta_summary_values(const struct meta_summary *summary, const char *key);
void meta_summary_free(struct meta_summary *summary);

#endif
