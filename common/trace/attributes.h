/* Facts about subjects that are not figures, such as the line where a function is defined. */
#ifndef TRACE_ATTRIBUTES_H
#define TRACE_ATTRIBUTES_H

#include "common/base/map.h"
#include "common/names/label.h"

/* As struct pt_attribute, with labels for ids. */
struct attribute {
	label_id subject;
	uint32_t key; /* an enum pt_attribute_key, or one from a later release */
	label_id other;
	uint32_t number;
};

/* A set of them. A zeroed struct is empty. */
struct attributes {
	struct attribute *items;
	size_t count, capacity;
	struct map indexes; /* by hash; once sorted, of each subject's first */
};

/* False if the set has it already. */
bool attributes_add(struct attributes *set, const struct attribute *attribute);
/* Prepares the set for attributes_of. Nothing can be added after it. */
void attributes_sort(struct attributes *set);
/* The subject's attributes, ordered by key, the name of `other`, and number. */
const struct attribute *attributes_of(const struct attributes *set, label_id subject,
				      size_t *count);
void attributes_free(struct attributes *set);

/* Then `other` is a LABEL_SOURCE_FILE, and `number` a line in it, or 0 if that is unknown. */
static inline bool attribute_is_location(const struct attribute *attribute)
{
	return attribute->key == PT_DEFINED_AT || attribute->key == PT_DEFINED_LOCALLY_AT;
}

#endif
