/* What items of advice mean for each unit. */
#include <pthread.h>
#include <stdlib.h>

#include "common/advice/adviser_private.h"

struct explaining {
	const struct advice_item *items;
	size_t count;
	pthread_mutex_t lock;
	struct evidence *evidence; /* one for each item */
	struct map indexes;	   /* by item and unit */
};

/* Units of one name, as in several runs, become one. Its chain is that of one that gains. */
static void add(struct explaining *explaining, size_t item, const struct evidence_unit *more)
{
	struct evidence *evidence = &explaining->evidence[item];
	const uint32_t index = map_get_or_put(
		&explaining->indexes, (uint64_t)item << 32 | more->unit, (uint32_t)evidence->count);

	if (index == evidence->count) {
		RESERVE(evidence->units, evidence->capacity, evidence->count + 1);
		evidence->units[evidence->count++] = *more;
		return;
	}

	struct evidence_unit *sum = &evidence->units[index];
	const int64_t saving = saturating_add(sum->saving, more->saving);

	free(sum->has_other_way ? sum->chain : more->chain);
	if (sum->has_other_way)
		*sum = *more;
	sum->saving = saving;
}

static void explain_unit(void *context, unsigned worker, struct header_graph *graph)
{
	struct explaining *explaining = context;

	(void)worker;
	for (size_t i = 0; i < explaining->count; i++) {
		const struct advice_item *item = &explaining->items[i];
		struct evidence_unit found = { .unit = graph->unit->name };

		if (advisers[item->kind]->explain == NULL ||
		    !advisers[item->kind]->explain(item, graph, &found))
			continue;
		pthread_mutex_lock(&explaining->lock);
		add(explaining, i, &found);
		pthread_mutex_unlock(&explaining->lock);
	}
}

static int compare_units(const void *first, const void *second)
{
	const struct evidence_unit *left = first, *right = second;

	if (left->has_other_way != right->has_other_way)
		return left->has_other_way ? 1 : -1;
	if (left->saving != right->saving)
		return left->saving > right->saving ? -1 : 1;
	return label_compare_raw(left->unit, right->unit);
}

struct evidence *advice_explain(struct trace *trace, const struct advice *advice, size_t first,
				size_t count, const struct progress *progress)
{
	struct evidence *all = xcalloc(count + 1, sizeof(*all));

	if (count == 0)
		return all;

	struct explaining explaining = { .items = &advice->items[first],
					 .count = count,
					 .lock = PTHREAD_MUTEX_INITIALIZER,
					 .evidence = all };
	const bool finished =
		header_graph_visit_units(trace, advice->clock, explain_unit, &explaining, progress);

	map_free(&explaining.indexes);
	if (!finished) {
		evidence_free(all, count);
		return NULL;
	}
	for (struct evidence *evidence = all; evidence < all + count; evidence++) {
		for (size_t i = 0; i < evidence->count; i++)
			evidence->units[i].saving /= trace_run_count(trace);
		if (evidence->count > 0)
			qsort(evidence->units, evidence->count, sizeof(*evidence->units),
			      compare_units);
	}
	return all;
}

void evidence_free(struct evidence *evidence, size_t count)
{
	for (size_t item = 0; evidence != NULL && item < count; item++) {
		for (size_t i = 0; i < evidence[item].count; i++)
			free(evidence[item].units[i].chain);
		free(evidence[item].units);
	}
	free(evidence);
}
