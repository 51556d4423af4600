/* The labels of the subjects that a thread has begun by name, so each name is written once. */
#ifndef THREAD_SUBJECT_CACHE_H
#define THREAD_SUBJECT_CACHE_H

#include "recorder/base/state.h"

/* Returns the label, or 0 if the name is not here. */
uint32_t subject_cache_find(struct subject_cache *cache, enum pt_kind kind, const char *name,
			    size_t length);
/* If memory runs out the name is left out, and so is written again the next time. */
void subject_cache_add(struct subject_cache *cache, uint32_t label, const char *name,
		       size_t length);
void subject_cache_free(struct subject_cache *cache);

#endif
