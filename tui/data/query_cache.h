/* Runs queries and remembers their answers, so that going back costs nothing. */
#ifndef DATA_QUERY_CACHE_H
#define DATA_QUERY_CACHE_H

#include "common/compare/explain/explain.h"
#include "tui/data/traces.h"

struct query_key {
	struct dataset dataset;
	const struct drill_path *drill;
	enum label_kind by;
	bool nested;
	bool families;
	bool explain;		/* asks for a comparison's explanation, not for rows */
	struct measure measure; /* to explain, or to give verdicts on */
};

struct cached_result {
	struct query_key key;
	struct table *table;
	struct explanation *explanation;
	uint32_t named_count; /* rows that are neither in brackets nor asides */
	unsigned holders;
	struct cached_result *older;
};

/* A zeroed struct is an empty cache. */
struct query_cache {
	struct cached_result *newest;
};

void query_cache_free(struct query_cache *cache);

/* The caller holds the answer until query_cache_release. NULL if cancelled. */
struct cached_result *query_cache_get(struct query_cache *cache, const struct query_key *query_key,
				      const struct progress *progress);
/* NULL if it is not known. Lasts until the next query_cache_drop_one. */
const struct cached_result *query_cache_peek(const struct query_cache *cache,
					     const struct query_key *query_key);
/* `answer` may be NULL. */
void query_cache_release(struct cached_result *result);

/* What it keeps, in rows. */
size_t query_cache_size(const struct query_cache *cache);
/* Frees the answer that has gone unused longest. False if all are held. */
bool query_cache_drop_one(struct query_cache *cache);
/* Frees those that nobody holds and that are from before this edition of the traces. */
void query_cache_drop_stale(struct query_cache *cache, uint32_t generation);

/* Borrows from the question's place. */
struct query query_key_to_query(const struct query_key *query_key);
/* Are its rows all labels of a kind, of which only a family's members are to be shown? */
bool query_key_lists_members(const struct query_key *query_key);

#endif
