#include "common/tree/tree_encode.h"

#include <stdlib.h>

#include "common/base/alloc.h"

/* Well inside the format's limits, so that a reader needs little room for a piece. */
#define CHUNK_NODES (PT_MAX_CHUNK_NODES / 8)
#define CHUNK_BYTES (PT_MAX_PAYLOAD / 8)

#define NO_NODE TREE_ROOT /* the root is nobody's child or sibling */

struct links {
	uint32_t first_child, next_sibling;
};

struct tree_writer {
	const struct tree *tree;
	const struct tree_encoding *encoding;
	uint32_t scale, chunks, nodes_in_chunk;
	struct pt_count *counts;
	size_t count_capacity;
	struct pt_nodes nodes;
};

/* Most compilers print whole microseconds, which saves ten bits a figure. */
static uint32_t common_scale(const struct tree *tree)
{
	for (size_t i = 0; i < tree->node_count; i++) {
		const struct figures *self = &tree->nodes[i].self;

		if (self->elapsed % 1000 != 0 || self->cpu % 1000 != 0 || self->user % 1000 != 0 ||
		    self->system % 1000 != 0)
			return 1;
	}
	return 1000;
}

static struct links *link_nodes(const struct tree *tree)
{
	struct links *links = xcalloc(tree->node_count, sizeof(*links));

	for (uint32_t i = (uint32_t)tree->node_count - 1; i != TREE_ROOT; i--) {
		links[i].next_sibling = links[tree->nodes[i].parent].first_child;
		links[tree->nodes[i].parent].first_child = i;
	}
	return links;
}

static uint32_t next_in_preorder(const struct tree *tree, const struct links *links, uint32_t node)
{
	if (links[node].first_child != NO_NODE)
		return links[node].first_child;
	while (node != TREE_ROOT && links[node].next_sibling == NO_NODE)
		node = tree->nodes[node].parent;
	return links[node].next_sibling;
}

static void put_node(struct tree_writer *writer, uint32_t index, bool with_figures)
{
	const struct tree_encoding *encoding = writer->encoding;
	const struct node *node = &writer->tree->nodes[index];
	struct pt_node out = { .depth = node->depth, .aside = node->aside };

	if (index != TREE_ROOT) {
		out.id = encoding->id_of(encoding->context, node->label);
		out.subject = label_is_subject(node->label);
	}
	if (with_figures) {
		out.self = node->self;
		for (uint32_t at = node->first_count; at != TREE_NO_COUNT;) {
			const struct node_count *count = &writer->tree->counts[at];

			RESERVE(writer->counts, writer->count_capacity, out.count_count + 1);
			writer->counts[out.count_count++] = (struct pt_count){
				encoding->id_of(encoding->context, count->counter), count->value
			};
			at = count->next;
		}
		out.counts = writer->counts;
	}
	pt_nodes_put(&writer->nodes, &out);
}

/* A chunk stands alone, so it repeats the path to its first node, without figures. */
static void begin_chunk(struct tree_writer *writer, uint32_t first)
{
	const struct node *nodes = writer->tree->nodes;
	const uint32_t depth = nodes[first].depth;
	uint32_t *path = xcalloc(depth, sizeof(*path));

	pt_nodes_begin(&writer->nodes, writer->encoding->buffer, writer->encoding->detail,
		       writer->encoding->unit, writer->scale);
	for (uint32_t at = first; at != TREE_ROOT; at = nodes[at].parent)
		path[nodes[at].depth - 1] = nodes[at].parent;
	for (uint32_t i = 0; i < depth; i++)
		put_node(writer, path[i], false);
	free(path);
	writer->chunks++;
	writer->nodes_in_chunk = 0;
}

uint32_t tree_encode(const struct tree *tree, const struct tree_encoding *encoding)
{
	struct tree_writer writer = { .tree = tree,
				      .encoding = encoding,
				      .scale = common_scale(tree) };
	struct links *links = link_nodes(tree);
	uint32_t node = TREE_ROOT;

	begin_chunk(&writer, node);
	do {
		if (writer.nodes_in_chunk++ == CHUNK_NODES ||
		    encoding->buffer->length - writer.nodes.start > CHUNK_BYTES) {
			pt_nodes_end(&writer.nodes);
			begin_chunk(&writer, node);
		}
		put_node(&writer, node, true);
		node = next_in_preorder(tree, links, node);
	} while (node != NO_NODE);
	pt_nodes_end(&writer.nodes);
	if (encoding->buffer->failed)
		alloc_fail();
	free(links);
	free(writer.counts);
	return writer.chunks;
}
