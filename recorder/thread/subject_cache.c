#include "recorder/thread/subject_cache.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/base/host_string.h"

#define BUCKETS 4096
/* A larger cache is emptied. A name that comes back then gets a new id, and is written again. */
#define MAX_BYTES (1u << 20)

static struct cached_subject **bucket_of(const struct subject_cache *cache, const char *name,
					 size_t length)
{
	return &cache->buckets[host_string_hash(name, length, 0) % BUCKETS];
}

static bool has_name(const struct cached_subject *subject, enum pt_kind kind, const char *name,
		     size_t length)
{
	return subject->length == length && live_kind(subject->label) == kind &&
	       memcmp(subject->name, name, length) == 0;
}

uint32_t subject_cache_find(struct subject_cache *cache, enum pt_kind kind, const char *name,
			    size_t length)
{
	struct cached_subject *subject = cache->buckets ? *bucket_of(cache, name, length) : NULL;

	while (subject != NULL && !has_name(subject, kind, name, length))
		subject = subject->next;
	cache->last = subject;
	return subject != NULL ? subject->label : 0;
}

static bool is_at(const struct cached_subject *subject, const struct pt_attribute *location)
{
	return subject->location.key == location->key &&
	       subject->location.other == location->other &&
	       subject->location.number == location->number;
}

bool subject_cache_find_namesake(struct subject_cache *cache, const struct pt_attribute *location)
{
	const struct cached_subject *last = cache->last;

	/* One with no location has no namesake, as the first location would have gone to it. */
	if (last->location.key == 0 || is_at(last, location))
		return last->location.key != 0;

	struct cached_subject **bucket = bucket_of(cache, last->name, last->length);

	for (struct cached_subject **link = bucket; *link != NULL; link = &(*link)->next) {
		struct cached_subject *subject = *link;

		if (is_at(subject, location) &&
		    has_name(subject, live_kind(last->label), last->name, last->length)) {
			/* To the front, so that the name alone finds it from now on. */
			*link = subject->next;
			subject->next = *bucket;
			cache->last = *bucket = subject;
			return true;
		}
	}
	return false;
}

void subject_cache_add(struct subject_cache *cache, uint32_t label, const char *name, size_t length)
{
	struct cached_subject *subject = malloc(sizeof(*subject) + length + 1);

	cache->last = NULL;
	if (subject == NULL)
		return;
	/* Copied before the cache is emptied, as `name` may lie in it. */
	*subject = (struct cached_subject){ .label = label, .length = (uint32_t)length };
	*(char *)mempcpy(subject->name, name, length) = '\0';
	if (cache->bytes > MAX_BYTES)
		subject_cache_free(cache);
	if (cache->buckets == NULL &&
	    (cache->buckets = calloc(BUCKETS, sizeof(*cache->buckets))) == NULL) {
		free(subject);
		return;
	}

	struct cached_subject **bucket = bucket_of(cache, subject->name, length);

	subject->next = *bucket;
	cache->last = *bucket = subject;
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
