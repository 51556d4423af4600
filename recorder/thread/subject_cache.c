#include "recorder/thread/subject_cache.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/base/host_string.h"

#define BUCKETS 4096
/* A larger cache is emptied. A name that comes back then gets a new id, and is written again. */
#define MAX_BYTES (1u << 20)

struct cached_subject {
	struct cached_subject *next;
	uint32_t label, length;
	char name[];
};

static struct cached_subject **bucket_of(const struct subject_cache *cache, const char *name,
					 size_t length)
{
	return &cache->buckets[host_string_hash(name, length, 0) % BUCKETS];
}

uint32_t subject_cache_find(struct subject_cache *cache, enum pt_kind kind, const char *name,
			    size_t length)
{
	if (cache->buckets == NULL)
		return 0;
	for (const struct cached_subject *subject = *bucket_of(cache, name, length);
	     subject != NULL; subject = subject->next)
		if (subject->length == length && live_kind(subject->label) == kind &&
		    memcmp(subject->name, name, length) == 0)
			return subject->label;
	return 0;
}

void subject_cache_add(struct subject_cache *cache, uint32_t label, const char *name, size_t length)
{
	if (cache->bytes > MAX_BYTES)
		subject_cache_free(cache);
	if (cache->buckets == NULL)
		cache->buckets = calloc(BUCKETS, sizeof(*cache->buckets));

	struct cached_subject *subject = cache->buckets ? malloc(sizeof(*subject) + length) : NULL;

	if (subject == NULL)
		return;

	struct cached_subject **bucket = bucket_of(cache, name, length);

	*subject = (struct cached_subject){ *bucket, label, (uint32_t)length };
	memcpy(subject->name, name, length);
	*bucket = subject;
	cache->bytes += sizeof(*subject) + length;
}

void subject_cache_free(struct subject_cache *cache)
{
	for (size_t i = 0; cache->buckets != NULL && i < BUCKETS; i++) {
		while (cache->buckets[i] != NULL) {
			struct cached_subject *subject = cache->buckets[i];

			cache->buckets[i] = subject->next;
			free(subject);
		}
	}
	free(cache->buckets);
	*cache = (struct subject_cache){ 0 };
}
