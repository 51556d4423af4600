/* Finds the costly #include lines of the project's files, allowing for every other way in. */
#include <stdlib.h>
#include <string.h>

#include "common/advice/adviser_private.h"
#include "common/advice/dominators.h"
#include "common/base/slice.h"

struct directive {
	struct pt_include include;
	int64_t saving;
	int64_t base; /* the time of the units that gain */
	uint32_t unit_count, other_way_count;
	bool is_own; /* in some unit, though others may reach its file through -isystem */
	bool names_system_header;
};

struct directives {
	struct directive *items;
	size_t count, capacity;
	struct map indexes;
	uint32_t next; /* after the one last added to */
};

static void *begin(const struct trace *trace)
{
	(void)trace;
	return xcalloc(PARALLEL_MAX_WORKERS, sizeof(struct directives));
}

/* A file's lines come in the same order in every unit, which spares most searches of the map. */
static uint32_t index_of(struct directives *directives, const struct pt_include *include)
{
	const uint32_t place[] = { include->includer, include->line, include->header };
	const struct pt_include *next = directives->next < directives->count
						? &directives->items[directives->next].include
						: NULL;

	if (next != NULL && next->includer == include->includer && next->line == include->line &&
	    next->header == include->header)
		return directives->next;
	return map_get_or_put(&directives->indexes, hash_bytes(place, sizeof(place), 0),
			      (uint32_t)directives->count);
}

static void add(struct directives *directives, const struct directive *more)
{
	const uint32_t index = index_of(directives, &more->include);

	directives->next = index + 1;
	if (index == directives->count) {
		RESERVE(directives->items, directives->capacity, directives->count + 1);
		directives->items[directives->count++] = *more;
		return;
	}

	struct directive *sum = &directives->items[index];

	sum->saving = saturating_add(sum->saving, more->saving);
	sum->base = saturating_add(sum->base, more->base);
	sum->unit_count += more->unit_count;
	sum->other_way_count += more->other_way_count;
	sum->is_own |= more->is_own;
	sum->names_system_header &= more->names_system_header;
}

static void visit(void *state, unsigned worker, struct header_graph *graph)
{
	if (!graph->is_whole)
		return;

	int64_t *weights = dominators_weigh_edges(graph);

	for (uint32_t i = 0; i < graph->edge_count; i++) {
		const struct graph_edge *edge = &graph->edges[i];
		const struct graph_file *file = &graph->files[edge->from];
		const bool gains = weights[i] != DOMINATORS_OTHER_WAY;

		if (edge->include.line != 0 &&
		    (!file->is_system || label_local_file(file->label) != LABEL_NONE))
			add((struct directives *)state + worker,
			    &(struct directive){ edge->include, gains ? weights[i] : 0,
						 gains ? graph->total : 0, gains, !gains,
						 !file->is_system,
						 graph->files[edge->to].is_system });
	}
	free(weights);
}

static struct slice stem_of(label_id file)
{
	const char *name = basename(label_name(file)), *dot = strrchr(name, '.');

	return (struct slice){ name, dot != NULL ? (size_t)(dot - name) : strlen(name) };
}

/* As vm.h is to vm.c, but not <time.h> to time.c. */
static bool is_own_header(const struct directive *directive)
{
	const struct pt_include *include = &directive->include;
	const struct slice source = stem_of(include->includer), header = stem_of(include->header);

	return label_kind(include->includer) == LABEL_UNIT &&
	       !(include->angled && directive->names_system_header) &&
	       source.length == header.length &&
	       memcmp(source.text, header.text, source.length) == 0;
}

/* What these hold is part of the includer's own code. */
static bool is_fragment(label_id header)
{
	static const char *const endings[] = { ".c",   ".cc",  ".cpp", ".cxx", ".def",
					       ".inc", ".inl", ".ipp", ".tcc" };

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (ends_with(label_name(header), endings[i]))
			return true;
	return false;
}

/* Its includes are all that such a file is for. */
static bool only_forwards(struct trace *trace, label_id file)
{
	size_t count;
	const struct attribute *all =
		attributes_of(trace_attributes(trace, NULL), advice_source_file(file), &count);

	for (size_t i = 0; i < count; i++)
		if (all[i].key == PT_ONLY_DIRECTIVES)
			return true;
	return false;
}

static void advise(const struct directive *directive, struct trace *trace, struct advice *advice)
{
	const struct pt_include *include = &directive->include;
	const uint32_t runs = trace_run_count(trace);
	struct advice_item item = {
		.kind = ADVICE_DROP_INCLUDE,
		.saving = directive->saving / runs,
		.unit_count = (directive->unit_count + runs - 1) / runs,
		.other_way_count = directive->other_way_count / runs,
		.file = include->includer,
		.line = include->line,
	};

	if (!directive->is_own || !advice_is_above_noise(item.saving, directive->base / runs) ||
	    is_own_header(directive) || is_fragment(include->header) ||
	    only_forwards(trace, include->includer))
		return;
	advice_item_add_part(&item, (struct advice_part){ include->header, item.saving,
							  header_graph_spell(include) });
	advice_add_above_noise(advice, &item, directive->base / runs);
}

static void finish(void *state, struct trace *trace, struct advice *advice)
{
	struct directives *all = state;

	for (size_t worker = 1; worker < PARALLEL_MAX_WORKERS && !parallel_cancelled(); worker++)
		for (size_t i = 0; i < all[worker].count; i++)
			add(all, &all[worker].items[i]);
	for (size_t i = 0; i < all->count && !parallel_cancelled(); i++)
		advise(&all->items[i], trace, advice);
}

static void release(void *state)
{
	struct directives *all = state;

	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		free(all[worker].items);
		map_free(&all[worker].indexes);
	}
	free(all);
}

static uint32_t edge_of(const struct advice_item *item, const struct header_graph *graph)
{
	const uint32_t file = map_get(&graph->indexes, item->file);

	if (file == MAP_MISSING)
		return HEADER_GRAPH_NONE;
	for (uint32_t i = graph->files[file].first_edge; i < graph->files[file + 1].first_edge; i++)
		if (graph->edges[i].include.line == item->line &&
		    graph->edges[i].include.header == item->parts[0].label)
			return i;
	return HEADER_GRAPH_NONE;
}

static void take_chain(const struct header_graph *graph, const uint32_t *reached_by, uint32_t last,
		       struct evidence_unit *evidence)
{
	for (uint32_t edge = last; edge != HEADER_GRAPH_NONE;
	     edge = reached_by[graph->edges[edge].from])
		evidence->chain_length++;
	evidence->chain = xcalloc(evidence->chain_length, sizeof(*evidence->chain));
	for (size_t i = evidence->chain_length; i-- > 0; last = reached_by[graph->edges[last].from])
		evidence->chain[i] = graph->edges[last].include;
}

static bool explain(const struct advice_item *item, struct header_graph *graph,
		    struct evidence_unit *evidence)
{
	const uint32_t edge = edge_of(item, graph);

	if (edge == HEADER_GRAPH_NONE)
		return false;

	uint32_t *with = header_graph_search(graph, HEADER_GRAPH_NONE);
	uint32_t *without = header_graph_search(graph, edge);
	const uint32_t other_way = without[graph->edges[edge].to];

	for (uint32_t file = 0; file < graph->file_count; file++)
		if (with[file] != HEADER_GRAPH_NONE && without[file] == HEADER_GRAPH_NONE)
			evidence->saving = saturating_add(evidence->saving,
							  graph_file_weight(&graph->files[file]));
	evidence->has_other_way = other_way != HEADER_GRAPH_NONE;
	take_chain(graph, without, other_way != HEADER_GRAPH_NONE ? other_way : edge, evidence);
	free(with);
	free(without);
	return true;
}

const struct adviser drop_include_adviser = {
	"drop-include", begin, visit, finish, explain, release
};
