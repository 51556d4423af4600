#include "common/advice/header_graph.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/path.h"
#include "common/names/system_header.h"
#include "common/query/table.h"
#include "common/trace/unit_includes.h"

#define IN_ASIDE (HEADER_GRAPH_NONE - 1)

/* One worker's room. */
struct builder {
	struct header_graph graph;
	size_t file_capacity, edge_capacity;
	struct unit_includes includes;
	struct graph_edge *unsorted;
	size_t unsorted_count, unsorted_capacity;
	uint32_t *node_files; /* the innermost header of each node of a piece */
	size_t node_capacity;
	struct map plain_labels; /* by label, the same for all spellings of a path */
	struct map system_labels;
};

struct visiting {
	enum metric clock;
	header_graph_visitor *visit;
	void *context;
	struct builder builders[PARALLEL_MAX_WORKERS];
};

static label_id plain_label(struct builder *builder, label_id header)
{
	label_id plain = map_get(&builder->plain_labels, header);

	if (plain == MAP_MISSING) {
		char *path = path_normalise(label_name(header));

		plain = label_local_file(header) != LABEL_NONE ? header
							       : label_get(LABEL_HEADER, path);
		map_put(&builder->plain_labels, header, plain);
		map_put(&builder->system_labels, plain, system_header_name(path) != NULL);
		free(path);
	}
	return plain;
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

static uint32_t file_of(struct builder *builder, label_id header)
{
	if (header == LABEL_NONE)
		return HEADER_GRAPH_ROOT;

	/* Nearly every label is plain already. */
	uint32_t index = map_get(&builder->graph.indexes, header);

	if (index != MAP_MISSING)
		return index;
	header = plain_label(builder, header);
	index = map_get(&builder->graph.indexes, header);
	return index != MAP_MISSING
		       ? index
		       : add_file(builder, header, map_get(&builder->system_labels, header));
}

static void add_edge(struct builder *builder, uint32_t from, uint32_t to, struct pt_include include)
{
	struct graph_file *files = builder->graph.files;

	include.includer = files[from].label;
	include.header = files[to].label;
	files[from].is_system |= include.in_system_header && from != HEADER_GRAPH_ROOT;
	RESERVE(builder->unsorted, builder->unsorted_capacity, builder->unsorted_count + 1);
	builder->unsorted[builder->unsorted_count++] = (struct graph_edge){ from, to, include };
}

static bool begin_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct builder *builder = &((struct visiting *)context)->builders[worker];
	struct header_graph *graph = &builder->graph;

	graph->unit = unit;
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

	if (left->from != right->from)
		return left->from < right->from ? -1 : 1;
	if (left->include.line != right->include.line)
		return left->include.line < right->include.line ? -1 : 1;
	return (left->to > right->to) - (left->to < right->to);
}

static void sort_edges(struct builder *builder)
{
	struct header_graph *graph = &builder->graph;
	size_t next = 0;

	if (builder->unsorted_count > 0)
		qsort(builder->unsorted, builder->unsorted_count, sizeof(*builder->unsorted),
		      compare_edges);
	RESERVE(graph->edges, builder->edge_capacity, builder->unsorted_count);
	graph->edge_count = 0;
	for (uint32_t file = 0; file <= graph->file_count; file++) {
		graph->files[file].first_edge = graph->edge_count;
		for (; next < builder->unsorted_count && builder->unsorted[next].from == file;
		     next++)
			if (next == 0 || compare_edges(&builder->unsorted[next - 1],
						       &builder->unsorted[next]) != 0)
				graph->edges[graph->edge_count++] = builder->unsorted[next];
	}
}

static void end_unit(void *context, unsigned worker, const struct unit *unit)
{
	struct visiting *visiting = context;
	struct builder *builder = &visiting->builders[worker];

	(void)unit;
	sort_edges(builder);
	builder->graph.is_whole |= builder->graph.file_count == 1;
	visiting->visit(visiting->context, worker, &builder->graph);
}

bool header_graph_visit_units(struct trace *trace, enum metric clock, header_graph_visitor *visit,
			      void *context, const struct progress *progress)
{
	struct visiting visiting = { .clock = clock, .visit = visit, .context = context };
	const bool finished =
		trace_visit_units(trace,
				  &(struct unit_visitor){ PT_SUBJECTS_ONLY, begin_unit, add_times,
							  end_unit, &visiting },
				  progress);

	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++) {
		struct builder *builder = &visiting.builders[worker];

		free(builder->graph.files);
		free(builder->graph.edges);
		map_free(&builder->graph.indexes);
		free(builder->includes.items);
		free(builder->unsorted);
		free(builder->node_files);
		map_free(&builder->plain_labels);
		map_free(&builder->system_labels);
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
