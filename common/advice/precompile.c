/*
 * Chooses system headers to precompile, for each group of units with the same compiler and flags.
 * A file in the set saves its time in the units that read it, and costs a share of its mean time to
 * build, and again in every unit to load. Headers are taken while they save more than they cost.
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/advice/adviser_private.h"
#include "common/base/string_table.h"

#define LEAST_UNITS 3
#define LEAST_SHARE 0.01 /* of the group's time, that a header must add to the saving */
#define COST_ERROR 0.25	 /* of the estimated cost; a smaller saving may not be real */

/* As multiples of the time that the headers take to parse. `make bench-advice` checks them. */
struct costs {
	double build, load;
};

static const struct costs gcc_costs = { 4.0, 0.2 }, clang_costs = { 1.5, 0.25 };

struct candidate {
	struct pt_include include; /* a directive of the project's that names it, if `is_named` */
	bool is_named, is_taken;
	uint32_t unit_count, seen_in; /* the number of the last search that came here */
	int64_t time;
	uint32_t *includes; /* the candidates that it includes */
	size_t include_count, include_capacity;
};

struct group {
	pthread_mutex_t lock;
	uint32_t member_count; /* of units with these settings, in all runs */
	uint32_t unit_count;   /* of those that have headers */
	int64_t total;
	struct candidate *candidates;
	size_t count, capacity;
	struct map indexes;
	uint32_t search_count;
};

struct groups {
	struct string_table settings;
	struct group *items; /* in the order of `settings` */
	uint32_t runs;
};

/* For the caller to free. A header precompiled as C cannot be loaded as C++. */
static char *settings_of(const struct unit *unit)
{
	const char *compiler = unit_meta(unit, PT_META_COMPILER),
		   *flags = unit_meta(unit, PT_META_FLAGS);

	return xasprintf("%s, %s%s%s", compiler != NULL ? compiler : "Clang",
			 ends_with(label_name(unit->name), ".c") ? "C" : "C++",
			 flags != NULL ? ", " : "", flags != NULL ? flags : "");
}

static const struct costs *costs_of(const char *settings)
{
	return starts_with(settings, "GCC") ? &gcc_costs : &clang_costs;
}

static void *begin(const struct trace *trace)
{
	struct groups *groups = xcalloc(1, sizeof(*groups));

	groups->items = xcalloc(trace_unit_count(trace) + 1, sizeof(*groups->items));
	groups->runs = trace_run_count(trace);
	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		char *settings = settings_of(trace_unit(trace, i));

		groups->items[string_table_add(&groups->settings, slice_of(settings))]
			.member_count++;
		free(settings);
	}
	for (size_t i = 0; i < groups->settings.count; i++)
		pthread_mutex_init(&groups->items[i].lock, NULL);
	return groups;
}

static uint32_t candidate_of(struct group *group, label_id header)
{
	const uint32_t index = map_get_or_put(&group->indexes, header, (uint32_t)group->count);

	if (index == group->count) {
		RESERVE(group->candidates, group->capacity, group->count + 1);
		group->candidates[group->count++] = (struct candidate){ .include.header = header };
	}
	return index;
}

static void add_edge(struct group *group, uint32_t from, uint32_t to)
{
	struct candidate *includer = &group->candidates[from];

	for (size_t i = 0; i < includer->include_count; i++)
		if (includer->includes[i] == to)
			return;
	RESERVE(includer->includes, includer->include_capacity, includer->include_count + 1);
	includer->includes[includer->include_count++] = to;
}

static void add_unit(struct group *group, const struct header_graph *graph)
{
	uint32_t *indexes = xcalloc(graph->file_count, sizeof(*indexes));

	group->unit_count++;
	group->total = saturating_add(group->total, graph->total);
	for (uint32_t i = 0; i < graph->file_count; i++) {
		if (!graph->files[i].is_system)
			continue;
		indexes[i] = candidate_of(group, graph->files[i].label);

		struct candidate *candidate = &group->candidates[indexes[i]];

		candidate->unit_count++;
		candidate->time = saturating_add(candidate->time, graph->files[i].time);
	}
	for (const struct graph_edge *edge = graph->edges; edge < graph->edges + graph->edge_count;
	     edge++) {
		if (!graph->files[edge->to].is_system)
			continue;
		if (graph->files[edge->from].is_system) {
			add_edge(group, indexes[edge->from], indexes[edge->to]);
		} else if (edge->include.line != 0 || !graph->is_whole) {
			group->candidates[indexes[edge->to]].include = edge->include;
			group->candidates[indexes[edge->to]].is_named = true;
		}
	}
	free(indexes);
}

static void visit(void *state, unsigned worker, struct header_graph *graph)
{
	struct groups *groups = state;

	(void)worker;
	if (graph->file_count == 1)
		return;

	char *settings = settings_of(graph->unit);
	struct group *group =
		&groups->items[string_table_find(&groups->settings, slice_of(settings))];

	free(settings);
	if (group->member_count / groups->runs < LEAST_UNITS)
		return;
	pthread_mutex_lock(&group->lock);
	add_unit(group, graph);
	pthread_mutex_unlock(&group->lock);
}

struct choice {
	struct group *group;
	double weight; /* what a file costs in all, as a multiple of its mean time */
	uint32_t runs;
	uint32_t *stack;
};

struct gain {
	double saved, cost;
};

/* Of the files that a header would add to the set. */
static struct gain gain_of(const struct choice *choice, uint32_t header, bool take)
{
	struct group *group = choice->group;
	struct gain gain = { 0 };
	size_t depth = 0;

	group->candidates[header].seen_in = ++group->search_count;
	choice->stack[depth++] = header;
	while (depth > 0) {
		struct candidate *file = &group->candidates[choice->stack[--depth]];

		if (file->is_taken)
			continue;
		file->is_taken = take;
		gain.saved += (double)file->time / choice->runs;
		gain.cost += choice->weight * (double)file->time / file->unit_count;
		for (size_t i = 0; i < file->include_count; i++) {
			struct candidate *next = &group->candidates[file->includes[i]];

			if (next->seen_in != group->search_count)
				choice->stack[depth++] = file->includes[i];
			next->seen_in = group->search_count;
		}
	}
	return gain;
}

/* HEADER_GRAPH_NONE if none is worth taking. */
static uint32_t best_header(const struct choice *choice)
{
	const struct group *group = choice->group;
	double most = LEAST_SHARE * (double)group->total / choice->runs;
	uint32_t best = HEADER_GRAPH_NONE;

	for (uint32_t i = 0; i < group->count && !parallel_cancelled(); i++) {
		const struct gain gain = group->candidates[i].is_named ? gain_of(choice, i, false)
								       : (struct gain){ 0 };

		/* The order of the candidates is that of the threads, so it may not break a tie. */
		if (gain.saved - gain.cost > most ||
		    (best != HEADER_GRAPH_NONE && gain.saved - gain.cost == most &&
		     label_compare_raw(group->candidates[i].include.header,
				       group->candidates[best].include.header) < 0)) {
			most = gain.saved - gain.cost;
			best = i;
		}
	}
	return best;
}

static void advise(struct group *group, const char *settings, uint32_t runs, struct advice *advice)
{
	const struct costs *costs = costs_of(settings);
	struct advice_item item = { .kind = ADVICE_PRECOMPILE,
				    .unit_count = group->unit_count / runs };

	if (item.unit_count < LEAST_UNITS)
		return;

	const struct choice choice = { group, costs->build + costs->load * item.unit_count, runs,
				       xcalloc(group->count + 1, sizeof(uint32_t)) };

	for (uint32_t best; (best = best_header(&choice)) != HEADER_GRAPH_NONE;) {
		const struct pt_include *include = &group->candidates[best].include;
		const struct gain gain = gain_of(&choice, best, true);
		const int64_t saving = (int64_t)(gain.saved - gain.cost);

		item.saving += saving;
		item.cost += (int64_t)gain.cost;
		advice_item_add_part(&item, (struct advice_part){ include->header, saving,
								  header_graph_spell(include) });
	}
	free(choice.stack);
	for (size_t i = 0; i < group->count; i++)
		if (group->candidates[i].is_taken)
			map_put(&item.covered, group->candidates[i].include.header, 0);
	item.settings = xstrdup(settings);
	if ((double)item.saving < COST_ERROR * (double)item.cost)
		item.saving = 0;
	advice_add_above_noise(advice, &item, group->total / runs);
}

static void finish(void *state, struct trace *trace, struct advice *advice)
{
	struct groups *groups = state;

	(void)trace;
	for (uint32_t i = 0; i < groups->settings.count; i++)
		advise(&groups->items[i], string_table_text(&groups->settings, i).text,
		       groups->runs, advice);
}

static void release(void *state)
{
	struct groups *groups = state;

	for (uint32_t i = 0; i < groups->settings.count; i++) {
		struct group *group = &groups->items[i];

		for (size_t at = 0; at < group->count; at++)
			free(group->candidates[at].includes);
		free(group->candidates);
		map_free(&group->indexes);
		pthread_mutex_destroy(&group->lock);
	}
	string_table_free(&groups->settings);
	free(groups->items);
	free(groups);
}

/* The time that the unit spends in the set's files, before the cost of loading them. */
static bool explain(const struct advice_item *item, struct header_graph *graph,
		    struct evidence_unit *evidence)
{
	char *settings = settings_of(graph->unit);
	const bool is_in_group = graph->file_count > 1 && strcmp(settings, item->settings) == 0;

	free(settings);
	for (uint32_t i = 0; is_in_group && i < graph->file_count; i++)
		if (map_get(&item->covered, graph->files[i].label) != MAP_MISSING)
			evidence->saving = saturating_add(evidence->saving, graph->files[i].time);
	return is_in_group;
}

const struct adviser precompile_adviser = { "precompile", begin, visit, finish, explain, release };
