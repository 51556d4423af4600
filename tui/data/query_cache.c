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

bool question_lists_members(const struct question *question)
{
	const label_id family = question->place->family;

	return family != LABEL_NONE && label_kind(family) == question->by && !question->nested;
}

struct query question_query(const struct question *question)
{
	const struct place *place = question->place;
	struct query query = { .by = question->by,
			       .nested = question->nested,
			       .scope = place->scope };

	if (question_lists_members(question))
		return query;
	if (place->family != LABEL_NONE) {
		query.scope.terms[query.scope.term_count++] =
			(struct scope_term){ .label = place->family };
		query.relabel = relabel_members;
		query.relabel_context = &place->family;
	}
	if (question->families)
		query.relabel = family_relabel;
	return query;
}

static bool same_question(const struct question *left, const struct question *right)
{
	if (!origin_equal(&left->origin, &right->origin) || left->place != right->place ||
	    left->by != right->by || left->nested != right->nested ||
	    left->families != right->families || left->explain != right->explain)
		return false;

	const struct comparison *comparison = right->origin.comparison;

	return comparison == NULL || !(right->explain || comparison_is_tested(comparison)) ||
	       measure_equal(left->measure, right->measure);
}

static struct answer *work_out(const struct question *question, const struct progress *progress)
{
	const struct query query = question_query(question);
	struct comparison *comparison = question->origin.comparison;
	struct answer answer = { .question = *question };

	if (question->explain) {
		answer.explanation = explain(comparison, &query.scope, question->measure, progress);
	} else if (comparison != NULL) {
		answer.table = comparison_query(comparison, &query, question->measure, progress);
	} else {
		struct rows *rows = query_run(question->origin.traces[SIDE_A], &query, progress);

		answer.table = rows != NULL ? table_of(rows) : NULL;
	}
	if (answer.table == NULL && answer.explanation == NULL)
		return NULL;
	for (uint32_t row = 0; answer.table != NULL && row < table_count(answer.table); row++) {
		const struct row_key key = table_key(answer.table, row);

		answer.named_count += !key.aside && label_kind(key.label) != LABEL_REMAINDER;
	}

	struct answer *kept = xmalloc(sizeof(*kept));

	*kept = answer;
	return kept;
}

struct answer *cache_ask(struct cache *cache, const struct question *question,
			 const struct progress *progress)
{
	struct answer **link = &cache->newest;

	while (*link != NULL && !same_question(&(*link)->question, question))
		link = &(*link)->older;

	struct answer *answer = *link;

	if (answer != NULL)
		*link = answer->older;
	else if ((answer = work_out(question, progress)) == NULL)
		return NULL;
	answer->older = cache->newest;
	answer->holders++;
	cache->newest = answer;
	return answer;
}

const struct answer *cache_peek(const struct cache *cache, const struct question *question)
{
	const struct answer *answer = cache->newest;

	while (answer != NULL && !same_question(&answer->question, question))
		answer = answer->older;
	return answer;
}

void answer_release(struct answer *answer)
{
	if (answer != NULL)
		answer->holders--;
}

size_t cache_size(const struct cache *cache)
{
	size_t size = 0;

	for (const struct answer *answer = cache->newest; answer != NULL; answer = answer->older) {
		size += LEAST_ROWS;
		if (answer->table != NULL)
			size += table_count(answer->table) * answer->question.origin.side_count;
	}
	return size;
}

static void drop(struct answer **link)
{
	struct answer *answer = *link;

	*link = answer->older;
	if (answer->table != NULL)
		table_free(answer->table);
	if (answer->explanation != NULL)
		explanation_free(answer->explanation);
	free(answer);
}

bool cache_drop_one(struct cache *cache)
{
	struct answer **oldest = NULL;

	for (struct answer **link = &cache->newest; *link != NULL; link = &(*link)->older)
		if ((*link)->holders == 0)
			oldest = link;
	if (oldest != NULL)
		drop(oldest);
	return oldest != NULL;
}

void cache_drop_stale(struct cache *cache, uint32_t edition)
{
	for (struct answer **link = &cache->newest; *link != NULL;) {
		if ((*link)->holders == 0 && (*link)->question.origin.edition != edition)
			drop(link);
		else
			link = &(*link)->older;
	}
}

void cache_free(struct cache *cache)
{
	while (cache->newest != NULL)
		drop(&cache->newest);
}
