#include "tui/data/query_cache.h"

#include <stdlib.h>

#include "common/names/family.h"
#include "tui/text/column.h"

/* What any answer counts for, so that small ones cannot pile up either. */
#define LEAST_ROWS 2000

static label_id relabel_members(const void *context, label_id label)
{
	const label_id family = *(const label_id *)context;

	return label_kind(label) == label_kind(family) && family_relabel(NULL, label) == family
		       ? family
		       : label;
}

bool query_key_lists_members(const struct query_key *query_key)
{
	const label_id family = query_key->drill->family;

	return family != LABEL_NONE && label_kind(family) == query_key->by && !query_key->nested;
}

struct query query_key_to_query(const struct query_key *query_key)
{
	const struct drill_path *drill = query_key->drill;
	struct query query = { .by = query_key->by,
			       .nested = query_key->nested,
			       .scope = drill->scope };

	if (query_key_lists_members(query_key))
		return query;
	if (drill->family != LABEL_NONE) {
		query.scope.terms[query.scope.term_count++] =
			(struct scope_term){ .label = drill->family };
		query.relabel = relabel_members;
		query.relabel_context = &drill->family;
	}
	if (query_key->families)
		query.relabel = family_relabel;
	return query;
}

static bool query_key_equal(const struct query_key *left, const struct query_key *right)
{
	if (!dataset_equal(&left->dataset, &right->dataset) || left->drill != right->drill ||
	    left->by != right->by || left->nested != right->nested ||
	    left->families != right->families || left->explain != right->explain)
		return false;

	const struct comparison *comparison = right->dataset.comparison;

	return comparison == NULL || !(right->explain || comparison_is_tested(comparison)) ||
	       measure_equal(left->measure, right->measure);
}

static struct cached_result *run_query(const struct query_key *query_key,
				       const struct progress *progress)
{
	const struct query query = query_key_to_query(query_key);
	struct comparison *comparison = query_key->dataset.comparison;
	struct cached_result result = { .key = *query_key };

	if (query_key->explain) {
		result.explanation =
			explain(comparison, &query.scope, query_key->measure, progress);
	} else if (comparison != NULL) {
		result.table = comparison_query(comparison, &query, query_key->measure, progress);
	} else {
		struct rows *rows = query_run(query_key->dataset.traces[SIDE_A], &query, progress);

		result.table = rows != NULL ? table_of(rows) : NULL;
	}
	if (result.table == NULL && result.explanation == NULL)
		return NULL;
	for (uint32_t row = 0; result.table != NULL && row < table_count(result.table); row++) {
		const struct row_key key = table_key(result.table, row);

		result.named_count += !key.aside && label_kind(key.label) != LABEL_REMAINDER;
	}

	struct cached_result *kept = xmalloc(sizeof(*kept));

	*kept = result;
	return kept;
}

struct cached_result *query_cache_get(struct query_cache *cache, const struct query_key *query_key,
				      const struct progress *progress)
{
	struct cached_result **link = &cache->newest;

	while (*link != NULL && !query_key_equal(&(*link)->key, query_key))
		link = &(*link)->older;

	struct cached_result *result = *link;

	if (result != NULL)
		*link = result->older;
	else if ((result = run_query(query_key, progress)) == NULL)
		return NULL;
	result->older = cache->newest;
	result->holders++;
	cache->newest = result;
	return result;
}

const struct cached_result *query_cache_peek(const struct query_cache *cache,
					     const struct query_key *query_key)
{
	const struct cached_result *result = cache->newest;

	while (result != NULL && !query_key_equal(&result->key, query_key))
		result = result->older;
	return result;
}

void query_cache_release(struct cached_result *result)
{
	if (result != NULL)
		result->holders--;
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
	free(result);
}

bool query_cache_drop_one(struct query_cache *cache)
{
	struct cached_result **oldest = NULL;

	for (struct cached_result **link = &cache->newest; *link != NULL; link = &(*link)->older)
		if ((*link)->holders == 0)
			oldest = link;
	if (oldest != NULL)
		drop(oldest);
	return oldest != NULL;
}

void query_cache_drop_stale(struct query_cache *cache, uint32_t generation)
{
	for (struct cached_result **link = &cache->newest; *link != NULL;) {
		if ((*link)->holders == 0 && (*link)->key.dataset.generation != generation)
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
