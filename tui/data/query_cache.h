/* Runs queries and remembers their answers, so that going back costs nothing. */
#ifndef DATA_QUERY_CACHE_H
#define DATA_QUERY_CACHE_H

#include "common/compare/explain/explain.h"
#include "tui/data/traces.h"

struct question {
	struct origin origin;
	const struct place *place;
	enum label_kind by;
	bool nested;
	bool families;
	bool explain;		/* asks for a comparison's explanation, not for rows */
	struct measure measure; /* to explain, or to give verdicts on */
};

struct answer {
	struct question question;
	struct table *table;
	struct explanation *explanation;
	uint32_t named_count; /* rows that are neither in brackets nor asides */
	unsigned holders;
	struct answer *older;
};

/* A zeroed struct is an empty cache. */
struct cache {
	struct answer *newest;
};

void cache_free(struct cache *cache);

/* The caller holds the answer until answer_release. NULL if cancelled. */
struct answer *cache_ask(struct cache *cache, const struct question *question,
			 const struct progress *progress);
/* NULL if it is not known. Lasts until the next cache_drop_one. */
const struct answer *cache_peek(const struct cache *cache, const struct question *question);
/* `answer` may be NULL. */
void answer_release(struct answer *answer);

/* What it keeps, in rows. */
size_t cache_size(const struct cache *cache);
/* Frees the answer that has gone unused longest. False if all are held. */
bool cache_drop_one(struct cache *cache);
/* Frees those that nobody holds and that are from before this edition of the traces. */
void cache_drop_stale(struct cache *cache, uint32_t edition);

/* Borrows from the question's place. */
struct query question_query(const struct question *question);
/* Are its rows all labels of a kind, of which only a family's members are to be shown? */
bool question_lists_members(const struct question *question);

#endif
