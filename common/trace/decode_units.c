/* Decodes stored units into trees. */
#include <stdlib.h>

#include "common/trace/id_table.h"

/* One worker's room. */
struct decoder {
	struct tree piece;
	struct chunk_scratch scratch;
	struct pt_node_reader reader;
};

struct visiting {
	const struct trace *trace;
	const struct unit_visitor *visitor;
	struct decoder *decoders[PARALLEL_MAX_WORKERS];
};

static void decoder_free(struct decoder *decoder)
{
	if (decoder == NULL)
		return;
	tree_free(&decoder->piece);
	chunk_scratch_free(&decoder->scratch);
	free(decoder);
}

static label_id label_of(const struct stored_unit *stored, enum id_series series, uint32_t id)
{
	static const enum label_kind kinds[] = { LABEL_TIMER, LABEL_COUNTER, LABEL_FUNCTION };

	if (stored->stream == NULL)
		return id;

	struct id_table *ids = stored->stream->ids;
	const bool ready =
		series != IDS_OF_SUBJECTS || id_table_load_subjects(ids, stored->datafile);
	const label_id label = ready ? id_table_label(ids, series, id) : LABEL_NONE;

	return label != LABEL_NONE ? label : label_get(kinds[series], "[name lost]");
}

static uint32_t parent_at_depth(const struct tree *piece, uint32_t depth)
{
	uint32_t parent = (uint32_t)piece->node_count - 1;

	while (piece->nodes[parent].depth >= depth)
		parent = piece->nodes[parent].parent;
	return parent;
}

static bool decode_nodes(struct decoder *decoder, const struct stored_unit *stored,
			 struct pt_cursor payload)
{
	struct tree *piece = &decoder->piece;
	struct pt_node node;

	pt_node_reader_begin(&decoder->reader, payload);
	while (pt_get_node(&decoder->reader, &node)) {
		uint32_t index = TREE_ROOT;

		if (node.depth > 0)
			index = tree_append(piece, parent_at_depth(piece, node.depth),
					    label_of(stored,
						     node.subject ? IDS_OF_SUBJECTS : IDS_OF_TIMERS,
						     node.id),
					    node.aside);
		piece->nodes[index].self = node.self;
		for (uint32_t i = 0; i < node.count_count; i++) {
			const struct pt_count count = pt_get_count(&decoder->reader);

			tree_add_count(piece, index,
				       label_of(stored, IDS_OF_COUNTERS, count.counter),
				       count.value);
		}
	}
	return !decoder->reader.cursor.failed;
}

static void make_lost_piece(struct tree *piece)
{
	tree_reset(piece);
	piece->nodes[TREE_ROOT].self.missing = HAS_CLOCKS;
}

static void decode_piece(struct decoder *decoder, const struct stored_unit *stored,
			 struct chunk_fetch *fetch, const struct stored_chunk *chunk)
{
	const struct pt_cursor payload = chunk_fetch_payload(fetch, chunk);

	tree_reset(&decoder->piece);
	if (!payload.failed && decode_nodes(decoder, stored, payload))
		return;
	if (!payload.failed)
		datafile_warn_malformed(stored->datafile, &chunk->header);
	make_lost_piece(&decoder->piece);
}

static void visit_unit(struct decoder *decoder, const struct stored_unit *stored,
		       const struct unit_visitor *visitor, unsigned worker)
{
	const enum pt_detail detail =
		stored->trees[visitor->detail].count > 0 ? visitor->detail : PT_FULL_TREE;
	const struct chunk_list *list = &stored->trees[detail];
	struct chunk_fetch fetch = { .datafile = stored->datafile, .scratch = &decoder->scratch };

	for (size_t i = 0; i < list->count && !parallel_cancelled(); i++) {
		decode_piece(decoder, stored, &fetch, &list->chunks[i]);
		visitor->visit(visitor->context, worker, &stored->unit, &decoder->piece);
	}
	chunk_fetch_end(&fetch);
	if (detail == PT_FULL_TREE && stored->lost_nodes) {
		make_lost_piece(&decoder->piece);
		visitor->visit(visitor->context, worker, &stored->unit, &decoder->piece);
	}
	if (visitor->leave != NULL)
		visitor->leave(visitor->context, worker, &stored->unit);
}

static void visit_job(void *context, unsigned worker, size_t index)
{
	struct visiting *visiting = context;
	const struct unit_visitor *visitor = visiting->visitor;
	const struct stored_unit *stored = visiting->trace->units[index];

	if (visitor->wants != NULL && !visitor->wants(visitor->context, worker, &stored->unit))
		return;
	if (visiting->decoders[worker] == NULL)
		visiting->decoders[worker] = xcalloc(1, sizeof(struct decoder));
	visit_unit(visiting->decoders[worker], stored, visitor, worker);
}

bool trace_visit_units(struct trace *trace, const struct unit_visitor *visitor,
		       const struct progress *progress)
{
	struct visiting visiting = { .trace = trace, .visitor = visitor };
	const bool finished = parallel_for(trace->unit_count, visit_job, &visiting, progress);

	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		decoder_free(visiting.decoders[i]);
	return finished;
}

static void merge_piece(void *context, unsigned worker, const struct unit *unit,
			const struct tree *piece)
{
	(void)worker, (void)unit;
	tree_merge(context, piece, PT_FULL_TREE);
}

void trace_read_unit(struct trace *trace, size_t index, struct tree *tree)
{
	const struct unit_visitor visitor = { .detail = PT_FULL_TREE,
					      .visit = merge_piece,
					      .context = tree };
	struct decoder *decoder = xcalloc(1, sizeof(*decoder));

	tree_reset(tree);
	visit_unit(decoder, trace->units[index], &visitor, 0);
	decoder_free(decoder);
}
