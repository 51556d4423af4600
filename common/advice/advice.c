#include "common/advice/advice.h"

#include <stdlib.h>

#include "common/advice/adviser_private.h"
#include "common/query/query.h"
#include "common/query/table.h"

/* Paired runs of a build resolve about 1% of its time. */
#define NOISE_SHARE 0.02
#define NOISE_NS 10000000
/* Of the whole build. Without it, a large one has an item for nearly every line of every unit. */
#define LEAST_SHARE 1e-4

const struct adviser *const advisers[ADVICE_KIND_COUNT] = {
	[ADVICE_DROP_INCLUDE] = &drop_include_adviser,
	[ADVICE_PRECOMPILE] = &precompile_adviser,
	[ADVICE_EXTERN_TEMPLATE] = &extern_template_adviser,
	[ADVICE_SPLIT] = &split_adviser,
};

struct search {
	struct trace *trace;
	struct advice *advice;
	void *states[ADVICE_KIND_COUNT];
	uint32_t with_headers[PARALLEL_MAX_WORKERS], without_graph[PARALLEL_MAX_WORKERS];
};

/* The short steps before and after the reading of the units hold the bar at one of its ends. */
struct held_progress {
	const struct progress *shown;
	size_t done, total;
};

const char *advice_kind_name(enum advice_kind kind)
{
	return advisers[kind]->name;
}

label_id advice_source_file(label_id file)
{
	return label_local_file(file) != LABEL_NONE
		       ? label_local_file(file)
		       : label_get(LABEL_SOURCE_FILE, label_name(file));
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
	if (!advice_is_above_noise(item->saving, base) ||
	    (item->kind != ADVICE_SPLIT &&
	     (double)item->saving < LEAST_SHARE * (double)advice->total)) {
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

	search->with_headers[worker] += graph->file_count > 1;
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

static void rank(struct advice *advice)
{
	struct map dropped = { 0 };

	if (advice->count > 0)
		qsort(advice->items, advice->count, sizeof(*advice->items), compare_items);
	for (uint32_t i = 0; i < advice->count; i++) {
		struct advice_item *item = &advice->items[i];

		item->is_repeat = item->kind == ADVICE_DROP_INCLUDE &&
				  label_kind(item->file) == LABEL_UNIT &&
				  map_get_or_put(&dropped, item->parts[0].label, i) != i;
	}
	map_free(&dropped);
}

static bool tick_held(void *context, size_t done, size_t total)
{
	const struct held_progress *held = context;

	(void)done, (void)total;
	return held->shown->tick(held->shown->context, held->done, held->total);
}

static void finish_kinds(void *context, unsigned worker, size_t index)
{
	struct search *search = context;

	(void)worker, (void)index;
	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		advisers[kind]->finish(search->states[kind], search->trace, search->advice);
}

struct advice *advice_find(struct trace *trace, const struct progress *progress)
{
	struct advice *advice = xcalloc(1, sizeof(*advice));
	struct search search = { .trace = trace, .advice = advice };
	struct held_progress held = { progress, 0, trace_unit_count(trace) };
	const struct progress *at_an_end =
		progress != NULL ? &(struct progress){ tick_held, &held } : NULL;

	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		if (advisers[kind]->begin != NULL)
			search.states[kind] = advisers[kind]->begin(trace);

	const bool read =
		choose_clock(trace, advice, at_an_end) &&
		trace_attributes(trace, at_an_end) != NULL &&
		header_graph_visit_units(trace, advice->clock, search_unit, &search, progress);

	held.done = held.total;

	const bool finished = read && parallel_for(1, finish_kinds, &search, at_an_end);

	for (size_t kind = 0; kind < ADVICE_KIND_COUNT; kind++)
		if (advisers[kind]->release != NULL)
			advisers[kind]->release(search.states[kind]);
	if (!finished) {
		advice_free(advice);
		return NULL;
	}
	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		advice->with_headers += search.with_headers[worker];
		advice->without_graph += search.without_graph[worker];
	}
	rank(advice);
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
