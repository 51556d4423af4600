#include "common/trace/meta.h"

#include <stdlib.h>
#include <string.h>

#include "common/trace/datafile.h"

static char **find_value(const struct strings *meta, size_t count, const char *key)
{
	for (size_t i = 0; i + 1 < count; i += 2)
		if (strcmp(meta->items[i], key) == 0)
			return &meta->items[i + 1];
	return NULL;
}

static void append(struct strings *meta, const char *key, const char *value)
{
	strings_take(meta, xstrdup(key));
	strings_take(meta, xstrdup(value));
}

const char *meta_get(const struct strings *meta, const char *key)
{
	char **value = find_value(meta, meta->count, key);

	return value != NULL ? *value : NULL;
}

void meta_set(struct strings *meta, const char *key, const char *value)
{
	char **slot = find_value(meta, meta->count, key);

	if (slot == NULL) {
		append(meta, key, value);
		return;
	}

	char *old = *slot; /* which `value` may point into */

	*slot = xstrdup(value);
	free(old);
}

void meta_inherit(struct strings *meta, const struct strings *defaults)
{
	const size_t own_count = meta->count;

	for (size_t i = 0; i + 1 < defaults->count; i += 2)
		if (find_value(meta, own_count, defaults->items[i]) == NULL)
			append(meta, defaults->items[i], defaults->items[i + 1]);
}

void meta_summary_add(struct meta_summary *summary, const struct strings *meta)
{
	for (size_t i = 0; i + 1 < meta->count; i += 2) {
		const size_t key_count = summary->keys.count;
		const uint32_t key = string_table_add(&summary->keys, slice_of(meta->items[i]));

		if (key == key_count) {
			RESERVE(summary->values, summary->capacity, key_count + 1);
			summary->values[key] = (struct string_table){ 0 };
		}
		string_table_add(&summary->values[key], slice_of(meta->items[i + 1]));
	}
}

const struct string_table *meta_summary_values(const struct meta_summary *summary, const char *key)
{
	static const struct string_table none;
	const uint32_t index = string_table_find(&summary->keys, slice_of(key));

	return index != MAP_MISSING ? &summary->values[index] : &none;
}

void meta_summary_free(struct meta_summary *summary)
{
	for (size_t i = 0; i < summary->keys.count; i++)
		string_table_free(&summary->values[i]);
	string_table_free(&summary->keys);
	free(summary->values);
}

const char *unit_meta(const struct unit *unit, const char *key)
{
	return meta_get(&unit->meta, key);
}

void unit_set_meta(struct unit *unit, const char *key, const char *value)
{
	meta_set(&unit->meta, key, value);
}
