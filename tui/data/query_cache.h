/* Runs queries and keeps their results, so that going back to a view costs nothing. */
#ifndef DATA_QUERY_CACHE_H
#define DATA_QUERY_CACHE_H

#include "common/compare/explain/explain.h"
#include "common/compare/locations.h"
#include "tui/data/query_key.h"

struct cached_result {
	struct query_key key;
	struct table *table; /* NULL if the key asks for an explanation */
	struct explanation *explanation;
	struct locations *locations; /* NULL until query_cache_locate */
	uint32_t named_count;	     /* rows that are neither in brackets nor asides */
	unsigned references;	     /* it is never dropped while there are any */
	struct cached_result *older;
};

/* A zeroed struct is an empty cache. */
struct query_cache {
	struct cached_result *newest;
};

void query_cache_free(struct query_cache *cache);

/* Runs the query unless it is cached. The caller releases the result. NULL if cancelled. */
struct cached_result *query_cache_get(struct query_cache *cache, const struct query_key *key,
				      const struct progress *progress);
/* Finds the locations of its rows, once. Its traces must still be loaded. False if cancelled. */
bool query_cache_locate(struct cached_result *result, const struct progress *progress);
/* `result` may be NULL. */
void query_cache_release(struct cached_result *result);
/* NULL unless it is cached. Takes no reference, so it lasts only until something is dropped. */
const struct cached_result *query_cache_peek(const struct query_cache *cache,
					     const struct query_key *key);

/* In rows. */
size_t query_cache_size(const struct query_cache *cache);
/* Frees the least recently used result. False if all are in use. */
bool query_cache_drop_one(struct query_cache *cache);
/* Frees the unused results of any other generation of the traces. */
void query_cache_drop_stale(struct query_cache *cache, uint32_t generation);

#endif
