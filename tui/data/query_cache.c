#include "tui/data/query_cache.h"

#include <stdlib.h>

/* Each result counts as at least this many rows, so that small ones cannot pile up either. */
#define LEAST_ROWS 2000

static struct cached_result *run_query(const struct query_key *key, const struct progress *progress)
{
	const struct query query = query_key_to_query(key);
	struct comparison *comparison = key->dataset.comparison;
	struct cached_result result = { .key = *key };

	if (key->explain) {
		result.explanation = explain(comparison, &query.scope, key->measure, progress);
	} else if (comparison != NULL) {
		result.table = comparison_query(comparison, &query, key->measure, progress);
	} else {
		struct rows *rows = query_run(key->dataset.traces[SIDE_A], &query, progress);

		result.table = rows != NULL ? table_of(rows) : NULL;
	}
	if (result.table == NULL && result.explanation == NULL)
		return NULL;
	for (uint32_t row = 0; result.table != NULL && row < table_count(result.table); row++) {
		const struct row_key row_key = table_key(result.table, row);

		result.named_count +=
			!row_key.aside && label_kind(row_key.label) != LABEL_REMAINDER;
	}

	struct cached_result *kept = xmalloc(sizeof(*kept));

	*kept = result;
	return kept;
}

struct cached_result *query_cache_get(struct query_cache *cache, const struct query_key *key,
				      const struct progress *progress)
{
	struct cached_result **link = &cache->newest;

	while (*link != NULL && !query_key_equal(&(*link)->key, key))
		link = &(*link)->older;

	struct cached_result *result = *link;

	if (result != NULL)
		*link = result->older;
	else if ((result = run_query(key, progress)) == NULL)
		return NULL;
	result->older = cache->newest;
	result->references++;
	cache->newest = result;
	return result;
}

bool query_cache_locate(struct cached_result *result, const struct progress *progress)
{
	const struct dataset *dataset = &result->key.dataset;
	const struct query query = query_key_to_query(&result->key);

	if (result->locations == NULL)
		result->locations = locations_find(result->table, &query, dataset->traces,
						   dataset->comparison, progress);
	return result->locations != NULL;
}

const struct cached_result *query_cache_peek(const struct query_cache *cache,
					     const struct query_key *key)
{
	const struct cached_result *result = cache->newest;

	while (result != NULL && !query_key_equal(&result->key, key))
		result = result->older;
	return result;
}

void query_cache_release(struct cached_result *result)
{
	if (result != NULL)
		result->references--;
}

size_t query_cache_size(const struct query_cache *cache)
{
	size_t size = 0;

	for (const struct cached_result *result = cache->newest; result != NULL;
	     result = result->older) {
		size += LEAST_ROWS;
		if (result->table != NULL)
			size += table_count(result->table) * result->key.dataset.side_count;
	}
	return size;
}

static void drop(struct cached_result **link)
{
	struct cached_result *result = *link;

	*link = result->older;
	if (result->table != NULL)
		table_free(result->table);
	if (result->explanation != NULL)
		explanation_free(result->explanation);
	locations_free(result->locations);
	free(result);
}

bool query_cache_drop_one(struct query_cache *cache)
{
	struct cached_result **oldest = NULL;

	for (struct cached_result **link = &cache->newest; *link != NULL; link = &(*link)->older)
		if ((*link)->references == 0)
			oldest = link;
	if (oldest != NULL)
		drop(oldest);
	return oldest != NULL;
}

void query_cache_drop_stale(struct query_cache *cache, uint32_t generation)
{
	for (struct cached_result **link = &cache->newest; *link != NULL;) {
		if ((*link)->references == 0 && (*link)->key.dataset.generation != generation)
			drop(link);
		else
			link = &(*link)->older;
	}
}

void query_cache_free(struct query_cache *cache)
{
	while (cache->newest != NULL)
		drop(&cache->newest);
}
