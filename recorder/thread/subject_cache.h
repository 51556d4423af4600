/* A thread's labels for subjects or source files, by name, so that each name is written once. */
#ifndef THREAD_SUBJECT_CACHE_H
#define THREAD_SUBJECT_CACHE_H

#include "recorder/base/state.h"

struct cached_subject {
	struct cached_subject *next;
	uint32_t label, length;
	struct pt_attribute location; /* its key is 0 if there is none */
	char name[];
};

/* Returns the label, or 0 if the name is not here. Like the next two, it sets `cache->last`. */
uint32_t subject_cache_find(struct subject_cache *cache, enum pt_kind kind, const char *name,
			    size_t length);
/* Is there a subject at `location` with the kind and name of the last one? If not, that stays. */
bool subject_cache_find_namesake(struct subject_cache *cache, const struct pt_attribute *location);
/* If memory runs out the name is left out, and so is written again the next time. */
void subject_cache_add(struct subject_cache *cache, uint32_t label, const char *name,
		       size_t length);
void subject_cache_free(struct subject_cache *cache);

#endif
