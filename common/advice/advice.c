#include "common/advice/advice.h"

#include <stdlib.h>

#include "common/advice/adviser_private.h"
#include "common/query/query.h"
#include "common/query/table.h"

/* Paired runs of a build resolve about 1% of its time. */
#define NOISE_SHARE 0.02
#define NOISE_NS 10000000

static const struct adviser *const advisers[ADVICE_KIND_COUNT] = {
	[ADVICE_DROP_INCLUDE] = &drop_include_adviser,
	[ADVICE_PRECOMPILE] = &precompile_adviser,
	[ADVICE_SPLIT] = &split_adviser,
};

struct search {
	void *states[ADVICE_KIND_COUNT];
	uint32_t without_graph[PARALLEL_MAX_WORKERS];
};

struct explaining {
	const struct advice_item *item;
	struct evidence found[PARALLEL_MAX_WORKERS];
};

const char *advice_kind_name(enum advice_kind kind)
{
	return advisers[kind]->name;
}

bool advice_is_above_noise(int64_t saving, int64_t base)
{
	return saving >= NOISE_NS && (double)saving >= NOISE_SHARE * (double)base;
}

static void item_free(struct advice_item *item)
{
	for (size_t i = 0; i < item->part_count; i++)
		free(item->parts[i].code);
	free(item->parts);
	free(item->settings);
	map_free(&item->covered);
}

void advice_add_above_noise(struct advice *advice, struct advice_item *item, int64_t base)
{
	if (!advice_is_above_noise(item->saving, base)) {
		item_free(item);
		return;
	}
	RESERVE(advice->items, advice->capacity, advice->count + 1);
	advice->items[advice->count++] = *item;
}

void advice_item_add_part(struct advice_item *item, struct advice_part part)
{
	item->parts = xreallocarray(item->parts, item->part_count + 1, sizeof(*item->parts));
	item->parts[item->part_count++] = part;
}

static bool choose_clock(struct trace *trace, struct advice *advice,
			 const struct progress *progress)
{
	struct rows *rows = query_run(trace, &(struct query){ .by = LABEL_TIMER }, progress);

	if (rows == NULL)
		return false;

	bool has_cpu = rows_total(rows)->known & HAS_CPU;

	for (uint32_t i = 0; i < rows_count(rows); i++) {
		const struct row *row = rows_at(rows, i);

		has_cpu &= row->key.aside || label_kind(row->key.label) != LABEL_TIMER ||
			   !(row->self.missing & HAS_CPU);
	}
	advice->clock = has_cpu ? METRIC_CPU : METRIC_ELAPSED;
	advice->total = figures_value(rows_total(rows), advice->clock).amount;
	rows_free(rows);
	return true;
}

static void search_unit(void *context, unsigned worker, struct header_graph *graph)
{
	struct search *search = context;

	search->without_graph[worker] += !graph->is_whole;
	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		if (advisers[kind]->visit != NULL)
			advisers[kind]->visit(search->states[kind], worker, graph);
}

static int compare_items(const void *first, const void *second)
{
	const struct advice_item *left = first, *right = second;

	if (left->saving != right->saving)
		return left->saving > right->saving ? -1 : 1;
	if (left->kind != right->kind)
		return left->kind < right->kind ? -1 : 1;
	if (left->file != right->file && left->file != LABEL_NONE && right->file != LABEL_NONE)
		return label_compare_raw(left->file, right->file);
	return (left->line > right->line) - (left->line < right->line);
}

struct advice *advice_find(struct trace *trace, const struct progress *progress)
{
	struct advice *advice = xcalloc(1, sizeof(*advice));
	struct search search = { 0 };

	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		if (advisers[kind]->begin != NULL)
			search.states[kind] = advisers[kind]->begin(trace);

	const bool finished =
		choose_clock(trace, advice, progress) &&
		header_graph_visit_units(trace, advice->clock, search_unit, &search, progress);

	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		advisers[kind]->finish(search.states[kind], trace, advice);
	if (!finished) {
		advice_free(advice);
		return NULL;
	}
	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++)
		advice->without_graph += search.without_graph[worker];
	if (advice->count > 0)
		qsort(advice->items, advice->count, sizeof(*advice->items), compare_items);
	return advice;
}

void advice_free(struct advice *advice)
{
	if (advice == NULL)
		return;
	for (size_t i = 0; i < advice->count; i++)
		item_free(&advice->items[i]);
	free(advice->items);
	free(advice);
}

static void add_evidence(struct evidence *evidence, const struct evidence_unit *unit)
{
	RESERVE(evidence->units, evidence->capacity, evidence->count + 1);
	evidence->units[evidence->count++] = *unit;
}

static void explain_unit(void *context, unsigned worker, struct header_graph *graph)
{
	struct explaining *explaining = context;
	struct evidence_unit found = { .unit = graph->unit->name };

	if (advisers[explaining->item->kind]->explain(explaining->item, graph, &found))
		add_evidence(&explaining->found[worker], &found);
}

static int compare_evidence(const void *first, const void *second)
{
	const struct evidence_unit *left = first, *right = second;

	if (left->saving != right->saving)
		return left->saving > right->saving ? -1 : 1;
	return label_compare_raw(left->unit, right->unit);
}

/* Units of one name, as in several runs, become one. */
static struct evidence *join_evidence(struct evidence *found, uint32_t run_count)
{
	struct evidence *evidence = xcalloc(1, sizeof(*evidence));
	struct map indexes = { 0 };

	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		for (size_t i = 0; i < found[worker].count; i++) {
			struct evidence_unit *unit = &found[worker].units[i];
			const uint32_t index =
				map_get_or_put(&indexes, unit->unit, (uint32_t)evidence->count);

			unit->saving /= run_count;
			if (index == evidence->count) {
				add_evidence(evidence, unit);
				continue;
			}
			evidence->units[index].saving =
				saturating_add(evidence->units[index].saving, unit->saving);
			free(unit->chain);
		}
		free(found[worker].units);
	}
	map_free(&indexes);
	if (evidence->count > 0)
		qsort(evidence->units, evidence->count, sizeof(*evidence->units), compare_evidence);
	return evidence;
}

struct evidence *advice_explain(struct trace *trace, const struct advice *advice,
				const struct advice_item *item, const struct progress *progress)
{
	struct explaining explaining = { .item = item };
	const bool finished =
		advisers[item->kind]->explain == NULL ||
		header_graph_visit_units(trace, advice->clock, explain_unit, &explaining, progress);
	struct evidence *evidence = join_evidence(explaining.found, trace_run_count(trace));

	if (finished)
		return evidence;
	evidence_free(evidence);
	return NULL;
}

void evidence_free(struct evidence *evidence)
{
	if (evidence == NULL)
		return;
	for (size_t i = 0; i < evidence->count; i++)
		free(evidence->units[i].chain);
	free(evidence->units);
	free(evidence);
}
