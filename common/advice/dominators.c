/* By the iterative method of Cooper, Harvey and Kennedy, which suits graphs with few cycles. */
#include "common/advice/dominators.h"

#include <stdlib.h>

struct vertex {
	uint32_t rank;	    /* in postorder, from 1; 0 if it cannot be reached */
	uint32_t dominator; /* the nearest, or HEADER_GRAPH_NONE while that is unknown */
	uint32_t next_edge; /* of the depth-first search; 0 before it comes here */
	uint32_t ways_in;   /* edges from files that it does not dominate */
	int64_t time;	    /* of all that it dominates */
};

/* Returns how many files are put in `order`, which gets the root last. */
static uint32_t find_postorder(const struct header_graph *graph, struct vertex *vertices,
			       uint32_t *order)
{
	uint32_t *stack = xcalloc(graph->file_count, sizeof(*stack));
	uint32_t count = 0;

	vertices[HEADER_GRAPH_ROOT].next_edge = 1;
	for (uint32_t depth = 1; depth > 0;) {
		const uint32_t file = stack[depth - 1];
		const uint32_t edge =
			graph->files[file].first_edge + vertices[file].next_edge++ - 1;

		if (edge == graph->files[file + 1].first_edge) {
			order[count++] = file;
			vertices[file].rank = count;
			depth--;
		} else if (vertices[graph->edges[edge].to].next_edge == 0) {
			vertices[graph->edges[edge].to].next_edge = 1;
			stack[depth++] = graph->edges[edge].to;
		}
	}
	free(stack);
	return count;
}

static uint32_t common_dominator(const struct vertex *vertices, uint32_t left, uint32_t right)
{
	while (left != right) {
		if (vertices[left].rank < vertices[right].rank)
			left = vertices[left].dominator;
		else
			right = vertices[right].dominator;
	}
	return left;
}

static bool refine_dominators(const struct header_graph *graph, struct vertex *vertices,
			      const uint32_t *order, uint32_t count)
{
	bool changed = false;

	while (count-- > 0) {
		const uint32_t from = order[count];

		for (uint32_t edge = graph->files[from].first_edge;
		     edge < graph->files[from + 1].first_edge; edge++) {
			struct vertex *to = &vertices[graph->edges[edge].to];
			const uint32_t dominator =
				to->dominator == HEADER_GRAPH_NONE
					? from
					: common_dominator(vertices, to->dominator, from);

			changed |= dominator != to->dominator;
			to->dominator = dominator;
		}
	}
	return changed;
}

/* An edge that closes a cycle, or starts where the root does not lead, is no way in. */
static bool is_way_in(const struct vertex *vertices, const struct graph_edge *edge)
{
	return vertices[edge->from].rank != 0 &&
	       (vertices[edge->from].rank > vertices[edge->to].rank ||
		common_dominator(vertices, edge->from, edge->to) != edge->to);
}

int64_t *dominators_weigh_edges(const struct header_graph *graph)
{
	struct vertex *vertices = xcalloc(graph->file_count, sizeof(*vertices));
	uint32_t *order = xcalloc(graph->file_count, sizeof(*order));
	int64_t *weights = xcalloc((size_t)graph->edge_count + 1, sizeof(*weights));
	const uint32_t count = find_postorder(graph, vertices, order);

	for (uint32_t file = HEADER_GRAPH_ROOT + 1; file < graph->file_count; file++)
		vertices[file].dominator = HEADER_GRAPH_NONE;
	while (refine_dominators(graph, vertices, order, count))
		continue;
	for (uint32_t i = 0; i + 1 < count; i++) {
		struct vertex *vertex = &vertices[order[i]], *above = &vertices[vertex->dominator];

		vertex->time =
			saturating_add(vertex->time, graph_file_weight(&graph->files[order[i]]));
		above->time = saturating_add(above->time, vertex->time);
	}
	for (uint32_t i = 0; i < graph->edge_count; i++)
		vertices[graph->edges[i].to].ways_in += is_way_in(vertices, &graph->edges[i]);
	for (uint32_t i = 0; i < graph->edge_count; i++) {
		const struct vertex *to = &vertices[graph->edges[i].to];

		weights[i] = to->ways_in == 1 && is_way_in(vertices, &graph->edges[i])
				     ? to->time
				     : DOMINATORS_OTHER_WAY;
	}
	free(order);
	free(vertices);
	return weights;
}
