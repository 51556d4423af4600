/* Metadata, held as a list of key, value, key, value... */
#ifndef TRACE_META_H
#define TRACE_META_H

#include "common/base/strings.h"

/* NULL if there is no such key. */
const char *meta_get(const struct strings *meta, const char *key);
/* Copies both, and replaces the key's value if it has one. */
void meta_set(struct strings *meta, const char *key, const char *value);
/* Adds the keys of `defaults` that `meta` lacks. */
void meta_inherit(struct strings *meta, const struct strings *defaults);

#endif
