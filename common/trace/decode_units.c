/* Decodes stored units into trees. */
#include <stdlib.h>

#include "common/trace/id_table.h"

/* One worker's room. */
struct decoder {
	struct tree piece;
	struct pt_scratch scratch;
	struct pt_node_reader reader;
};

struct scanning {
	const struct trace *trace;
	const struct unit_visitor *scan;
	struct decoder *decoders[PARALLEL_MAX_WORKERS];
};

static void decoder_free(struct decoder *decoder)
{
	if (decoder == NULL)
		return;
	tree_free(&decoder->piece);
	pt_scratch_free(&decoder->scratch);
	free(decoder);
}

static label_id label_of(const struct stored_unit *stored, enum name_series series, uint32_t id)
{
	static const enum label_kind kinds[] = { LABEL_TIMER, LABEL_COUNTER, LABEL_FUNCTION };

	if (stored->stream == NULL)
		return id;

	struct names *names = stored->stream->names;
	const bool ready =
		series != NAMES_OF_SUBJECTS || names_load_subjects(names, stored->source);
	const label_id label = ready ? names_label(names, series, id) : LABEL_NONE;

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
			index = tree_append(
				piece, parent_at_depth(piece, node.depth),
				label_of(stored, node.subject ? NAMES_OF_SUBJECTS : NAMES_OF_TIMERS,
					 node.id),
				node.aside);
		piece->nodes[index].self = node.self;
		for (uint32_t i = 0; i < node.count_count; i++) {
			const struct pt_count count = pt_get_count(&decoder->reader);

			tree_add_count(piece, index,
				       label_of(stored, NAMES_OF_COUNTERS, count.counter),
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
			 struct fetch *fetch, const struct stored_chunk *chunk)
{
	const struct pt_cursor payload = fetch_payload(fetch, chunk);

	tree_reset(&decoder->piece);
	if (!payload.failed && decode_nodes(decoder, stored, payload))
		return;
	if (!payload.failed)
		source_warn_malformed(stored->source, &chunk->header);
	make_lost_piece(&decoder->piece);
}

static void scan_unit(struct decoder *decoder, const struct stored_unit *stored,
		      const struct unit_visitor *scan, unsigned worker)
{
	const enum pt_detail detail =
		stored->trees[scan->detail].count > 0 ? scan->detail : PT_FULL_TREE;
	const struct chunk_list *list = &stored->trees[detail];
	struct fetch fetch = { .source = stored->source, .scratch = &decoder->scratch };

	for (size_t i = 0; i < list->count && !parallel_cancelled(); i++) {
		decode_piece(decoder, stored, &fetch, &list->chunks[i]);
		scan->visit(scan->context, worker, &stored->unit, &decoder->piece);
	}
	fetch_end(&fetch);
	if (detail == PT_FULL_TREE && stored->lost_nodes) {
		make_lost_piece(&decoder->piece);
		scan->visit(scan->context, worker, &stored->unit, &decoder->piece);
	}
	if (scan->leave != NULL)
		scan->leave(scan->context, worker, &stored->unit);
}

static void scan_job(void *context, unsigned worker, size_t index)
{
	struct scanning *scanning = context;
	const struct unit_visitor *scan = scanning->scan;
	const struct stored_unit *stored = scanning->trace->units[index];

	if (scan->wants != NULL && !scan->wants(scan->context, worker, &stored->unit))
		return;
	if (scanning->decoders[worker] == NULL)
		scanning->decoders[worker] = xcalloc(1, sizeof(struct decoder));
	scan_unit(scanning->decoders[worker], stored, scan, worker);
}

bool trace_visit_units(struct trace *trace, const struct unit_visitor *scan,
		       const struct progress *progress)
{
	struct scanning scanning = { .trace = trace, .scan = scan };
	const bool finished = parallel_for(trace->unit_count, scan_job, &scanning, progress);

	for (size_t i = 0; i < PARALLEL_MAX_WORKERS; i++)
		decoder_free(scanning.decoders[i]);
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
	const struct unit_visitor scan = { .detail = PT_FULL_TREE,
					   .visit = merge_piece,
					   .context = tree };
	struct decoder *decoder = xcalloc(1, sizeof(*decoder));

	tree_reset(tree);
	scan_unit(decoder, trace->units[index], &scan, 0);
	decoder_free(decoder);
}
