#include "common/advice/header_graph.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/path.h"
#include "common/names/system_header.h"
#include "common/query/table.h"
#include "common/trace/unit_includes.h"

#define IN_ASIDE (HEADER_GRAPH_NONE - 1)
/* A tenth of a recorded front end's time is the recording, which a plain build does not pay. */
#define RECORDING_DIVISOR 10

/* A header, however its path is spelled. */
struct header {
	label_id label;
	bool is_system;
	bool is_outside; /* of the project's root */
};

/* One worker's room. */
struct builder {
	struct header_graph graph;
	size_t file_capacity, edge_capacity;
	struct unit_includes includes;
	struct graph_edge *unsorted;
	size_t unsorted_count, unsorted_capacity;
	uint32_t *node_files; /* the innermost header of each node of a piece */
	size_t node_capacity;
	struct header *headers;
	size_t header_count, header_capacity;
	struct map header_indexes; /* by every label */
};

struct visiting {
	enum metric clock;
	const struct attributes *attributes;
	bool has_instances;
	header_graph_visitor *visit;
	void *context;
	struct builder builders[PARALLEL_MAX_WORKERS];
};

label_id header_graph_label(label_id header)
{
	if (label_local_file(header) != LABEL_NONE)
		return header;

	char *path = path_normalise(label_name(header));
	const label_id plain = label_get(LABEL_HEADER, path);

	free(path);
	return plain;
}

static const struct header *header_of(struct builder *builder, label_id label)
{
	uint32_t index = map_get(&builder->header_indexes, label);

	if (index != MAP_MISSING)
		return &builder->headers[index];

	const label_id plain = header_graph_label(label), file = label_local_file(plain);

	index = map_get_or_put(&builder->header_indexes, plain, (uint32_t)builder->header_count);
	map_put(&builder->header_indexes, label, index);
	if (index == builder->header_count) {
		RESERVE(builder->headers, builder->header_capacity, builder->header_count + 1);
		builder->headers[builder->header_count++] = (struct header){
			.label = plain,
			.is_system = system_header_name(label_name(plain)) != NULL,
			.is_outside = file != LABEL_NONE && label_name(file)[0] == '/',
		};
	}
	return &builder->headers[index];
}

static uint32_t add_file(struct builder *builder, label_id label, bool is_system)
{
	struct header_graph *graph = &builder->graph;

	RESERVE(graph->files, builder->file_capacity, (size_t)graph->file_count + 2);
	graph->files[graph->file_count] =
		(struct graph_file){ .label = label, .is_system = is_system };
	map_put(&graph->indexes, label, graph->file_count);
	return graph->file_count++;
}

static uint32_t file_of(struct builder *builder, label_id label)
{
	if (label == LABEL_NONE)
		return HEADER_GRAPH_ROOT;

	/* The unit's own small map is the one in the cache, and nearly every label is plain. */
	uint32_t index = map_get(&builder->graph.indexes, label);

	if (index != MAP_MISSING)
		return index;

	const struct header *header = header_of(builder, label);
	/* Where the unit lies under no root either, nothing tells what is the project's. */
	const bool is_foreign =
		header->is_outside && label_name(builder->graph.unit->name)[0] != '/';

	index = map_get(&builder->graph.indexes, header->label);
	return index != MAP_MISSING
		       ? index
		       : add_file(builder, header->label, header->is_system || is_foreign);
}

static void add_edge(struct builder *builder, uint32_t from, uint32_t to, struct pt_include include)
{
	struct graph_file *files = builder->graph.files;

	include.includer = files[from].label;
	include.header = files[to].label;
	files[from].is_system |= include.in_system_header && from != HEADER_GRAPH_ROOT;
	files[to].is_system |= include.in_system_header && from != HEADER_GRAPH_ROOT;
	RESERVE(builder->unsorted, builder->unsorted_capacity, builder->unsorted_count + 1);
	builder->unsorted[builder->unsorted_count++] = (struct graph_edge){ from, to, include };
}

static bool begin_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct visiting *visiting = context;
	struct builder *builder = &visiting->builders[worker];
	struct header_graph *graph = &builder->graph;

	graph->unit = unit;
	graph->attributes = visiting->attributes;
	instance_tree_clear(&graph->instances);
	graph->total = graph->file_count = 0;
	builder->unsorted_count = 0;
	map_clear(&graph->indexes);
	add_file(builder, unit->name, false);
	graph->is_whole = unit_includes_read(unit, &builder->includes);
	for (size_t i = 0; i < builder->includes.count; i++) {
		const struct pt_include *include = &builder->includes.items[i];
		const uint32_t from = file_of(builder, include->includer);

		add_edge(builder, from, file_of(builder, include->header), *include);
	}
	return true;
}

static void add_times(void *context, unsigned worker, const struct unit *unit,
		      const struct tree *piece)
{
	struct visiting *visiting = context;
	struct builder *builder = &visiting->builders[worker];
	struct header_graph *graph = &builder->graph;

	(void)unit;
	if (visiting->has_instances)
		instance_tree_add(&graph->instances, piece, visiting->clock);
	RESERVE(builder->node_files, builder->node_capacity, piece->node_count);
	for (size_t i = 0; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];
		const uint32_t above =
			i != TREE_ROOT ? builder->node_files[node->parent] : HEADER_GRAPH_ROOT;
		uint32_t file = node->aside ? IN_ASIDE : above;

		if (file != IN_ASIDE && i != TREE_ROOT && label_kind(node->label) == LABEL_HEADER) {
			file = file_of(builder, node->label);
			if (!graph->is_whole)
				add_edge(builder, above, file, (struct pt_include){ 0 });
		}
		builder->node_files[i] = file;
		if (file == IN_ASIDE)
			continue;

		const int64_t time = figures_value(&node->self, visiting->clock).amount;

		graph->files[file].time = saturating_add(graph->files[file].time, time);
		graph->total = saturating_add(graph->total, time);
	}
}

static int compare_edges(const void *first, const void *second)
{
	const struct graph_edge *left = first, *right = second;

	if (left->include.line != right->include.line)
		return left->include.line < right->include.line ? -1 : 1;
	return (left->to > right->to) - (left->to < right->to);
}

/* A counting sort by includer. It keeps their order, which is nearly always that of the lines. */
static void group_edges(struct builder *builder)
{
	struct header_graph *graph = &builder->graph;

	RESERVE(graph->edges, builder->edge_capacity, builder->unsorted_count + 1);
	for (size_t i = 0; i < builder->unsorted_count; i++)
		graph->files[builder->unsorted[i].from].first_edge++;
	for (uint32_t file = 1; file < graph->file_count; file++)
		graph->files[file].first_edge += graph->files[file - 1].first_edge;
	graph->files[graph->file_count].first_edge = (uint32_t)builder->unsorted_count;
	for (size_t i = builder->unsorted_count; i-- > 0;)
		graph->edges[--graph->files[builder->unsorted[i].from].first_edge] =
			builder->unsorted[i];
}

static bool are_sorted(const struct graph_edge *edges, uint32_t count)
{
	for (uint32_t i = 1; i < count; i++)
		if (compare_edges(&edges[i - 1], &edges[i]) > 0)
			return false;
	return true;
}

/* Drops the repeats too, which come from headers that are read more than once. */
static void sort_edges(struct header_graph *graph)
{
	graph->edge_count = 0;
	for (struct graph_file *file = graph->files; file < graph->files + graph->file_count;
	     file++) {
		struct graph_edge *edges = &graph->edges[file[0].first_edge];
		const uint32_t count = file[1].first_edge - file[0].first_edge;

		if (!are_sorted(edges, count))
			qsort(edges, count, sizeof(*edges), compare_edges);
		file->first_edge = graph->edge_count;
		for (uint32_t i = 0; i < count; i++)
			if (i == 0 ||
			    compare_edges(&graph->edges[graph->edge_count - 1], &edges[i]) != 0)
				graph->edges[graph->edge_count++] = edges[i];
	}
	graph->files[graph->file_count].first_edge = graph->edge_count;
}

/* The unit's own file if none of its headers is known to ask for the instance, or several are. */
static uint32_t requester_of(struct builder *builder, label_id instance)
{
	uint32_t file = HEADER_GRAPH_ROOT;
	size_t count;
	const struct attribute *all = attributes_of(builder->graph.attributes, instance, &count);

	for (size_t i = 0; i < count; i++) {
		if (all[i].key != PT_REQUESTED_AT)
			continue;

		const uint32_t requester =
			map_get(&builder->graph.indexes, header_of(builder, all[i].other)->label);

		if (requester == MAP_MISSING)
			continue;
		if (file != HEADER_GRAPH_ROOT && file != requester)
			return HEADER_GRAPH_ROOT;
		file = requester;
	}
	return file;
}

static void charge_requesters(struct builder *builder)
{
	const struct instance_tree *tree = &builder->graph.instances;

	for (size_t i = 0; i < tree->count; i++) {
		if (tree->items[i].parent != INSTANCE_NONE || tree->items[i].unused == 0)
			continue;

		struct graph_file *file =
			&builder->graph.files[requester_of(builder, tree->items[i].label)];

		file->deferred = saturating_add(file->deferred, tree->items[i].unused);
	}
}

static void deduct_recording(struct header_graph *graph)
{
	if (unit_meta(graph->unit, PT_META_OVERHEAD) == NULL)
		return;
	for (uint32_t i = 0; i < graph->file_count; i++) {
		graph->files[i].time -= graph->files[i].time / RECORDING_DIVISOR;
		graph->files[i].deferred -= graph->files[i].deferred / RECORDING_DIVISOR;
	}
}

static void end_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct visiting *visiting = context;
	struct builder *builder = &visiting->builders[worker];

	(void)unit;
	instance_tree_finish(&builder->graph.instances);
	charge_requesters(builder);
	deduct_recording(&builder->graph);
	group_edges(builder);
	sort_edges(&builder->graph);
	builder->graph.is_whole |= builder->graph.file_count == 1;
	visiting->visit(visiting->context, worker, &builder->graph);
}

bool header_graph_visit_units(struct trace *trace, enum metric clock, header_graph_visitor *visit,
			      void *context, const struct progress *progress)
{
	const struct attributes *attributes = trace_attributes(trace, progress);

	if (attributes == NULL)
		return false;

	struct visiting visiting = { .clock = clock,
				     .attributes = attributes,
				     .has_instances = instance_tree_is_possible(attributes),
				     .visit = visit,
				     .context = context };
	const enum pt_detail detail = visiting.has_instances ? PT_FULL_TREE : PT_SUBJECTS_ONLY;
	const bool finished = trace_visit_units(
		trace, &(struct unit_visitor){ detail, begin_unit, add_times, end_unit, &visiting },
		progress);

	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		struct builder *builder = &visiting.builders[worker];

		free(builder->graph.files);
		free(builder->graph.edges);
		map_free(&builder->graph.indexes);
		instance_tree_free(&builder->graph.instances);
		free(builder->includes.items);
		free(builder->unsorted);
		free(builder->node_files);
		free(builder->headers);
		map_free(&builder->header_indexes);
	}
	return finished;
}

uint32_t *header_graph_search(const struct header_graph *graph, uint32_t avoided)
{
	uint32_t *reached_by = xreallocarray(NULL, graph->file_count, sizeof(*reached_by));
	uint32_t *queue = xcalloc(graph->file_count, sizeof(*queue));

	memset(reached_by, 0xff, graph->file_count * sizeof(*reached_by));
	for (uint32_t next = 0, count = 1; next < count; next++) {
		const struct graph_file *file = &graph->files[queue[next]];

		for (uint32_t edge = file[0].first_edge; edge < file[1].first_edge; edge++) {
			const uint32_t to = graph->edges[edge].to;

			if (edge != avoided && to != HEADER_GRAPH_ROOT &&
			    reached_by[to] == HEADER_GRAPH_NONE) {
				reached_by[to] = edge;
				queue[count++] = to;
			}
		}
	}
	free(queue);
	return reached_by;
}

char *header_graph_spell(const struct pt_include *include)
{
	const char *path = label_name(include->header), *name = path + strlen(path);

	if (include->written_parts == 0) {
		name = label_shown(include->header);
		return xasprintf(name[0] == '<' ? "#include %s" : "#include \"%s\"", name);
	}
	for (unsigned parts = include->written_parts; name > path; name--)
		if (name[-1] == '/' && --parts == 0)
			break;
	return xasprintf(include->angled ? "#include <%s>" : "#include \"%s\"", name);
}
