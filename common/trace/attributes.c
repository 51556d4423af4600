#include "common/trace/attributes.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

bool attributes_add(struct attributes *set, const struct attribute *attribute)
{
	const uint32_t index = map_get_or_put(
		&set->indexes, hash_bytes(attribute, sizeof(*attribute), 0), (uint32_t)set->count);

	if (index < set->count && memcmp(&set->items[index], attribute, sizeof(*attribute)) == 0)
		return false;
	RESERVE(set->items, set->capacity, set->count + 1);
	set->items[set->count++] = *attribute;
	return true;
}

static int compare_attributes(const void *first, const void *second)
{
	const struct attribute *left = first, *right = second;

	if (left->subject != right->subject)
		return left->subject < right->subject ? -1 : 1;
	if (left->key != right->key)
		return left->key < right->key ? -1 : 1;
	if (left->other != right->other)
		return label_compare_raw(left->other, right->other);
	return (left->number > right->number) - (left->number < right->number);
}

void attributes_sort(struct attributes *set)
{
	if (set->count > 0)
		qsort(set->items, set->count, sizeof(*set->items), compare_attributes);
	map_clear(&set->indexes);
	for (uint32_t i = 0; i < set->count; i++)
		map_get_or_put(&set->indexes, set->items[i].subject, i);
}

const struct attribute *attributes_of(const struct attributes *set, label_id subject, size_t *count)
{
	const uint32_t first = map_get(&set->indexes, subject);

	*count = 0;
	if (first == MAP_MISSING)
		return NULL;
	while (first + *count < set->count && set->items[first + *count].subject == subject)
		++*count;
	return &set->items[first];
}

void attributes_free(struct attributes *set)
{
	free(set->items);
	map_free(&set->indexes);
	*set = (struct attributes){ 0 };
}
