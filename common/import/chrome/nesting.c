/*
 * The sweep runs backwards in time. LLVM writes each span as it ends, so a trace read from its end
 * has parents before children, and needs no sorting.
 */
#include "common/import/chrome/nesting.h"

#include <stdlib.h>
#include <sys/param.h>

#define PIECE_NODES 4096 /* a piece stays in the processor's cache */
#define NODES_PER_SPAN 3
#define HASH_FACTOR 0x9e3779b1u
/* Spans that all overlap each other would take quadratic time and room. */
#define FREE_CUTS 1000000
#define CUTS_PER_SPAN 4

/* An open span. The one at depth 0 stands for the lane. */
struct open_span {
	int64_t start;
	int64_t self; /* so far, at its present place in the tree */
	struct span_name name;
	uint32_t node;
	label_id source;	/* the innermost subject that an argument gave, or LABEL_NONE */
	uint32_t counted_node;	/* of its header, template or source, or TREE_ROOT */
	uint32_t function_node; /* TREE_ROOT unless this span enters another function */
	uint32_t function;	/* the innermost so far, or LLVM_EVENTS_NONE */
	bool in_header;
	bool in_definition; /* of a function, a template, a class or a variable */
	bool unended;
};

/* Quicker than tree_child. It may miss an older child and add a duplicate, which is harmless. */
static uint32_t child_of(struct nesting *nesting, uint32_t parent, label_id label)
{
	struct tree *piece = &nesting->piece;
	const uint32_t hash = (parent * HASH_FACTOR + label) * HASH_FACTOR;
	uint32_t *recent = &nesting->recent_children[hash >> (32 - NESTING_RECENT_BITS)];

	if (*recent >= piece->node_count || piece->nodes[*recent].parent != parent ||
	    piece->nodes[*recent].label != label || piece->nodes[*recent].aside)
		*recent = tree_append(piece, parent, label, false);
	return *recent;
}

static void locate(struct nesting *nesting, label_id subject, const struct source *source)
{
	datafile_add_attribute(
		nesting->datafile,
		&(struct attribute){ subject, PT_DEFINED_AT, source->file, source->line });
}

/* Returns the node that the span's timer goes under. */
static uint32_t place_source(struct nesting *nesting, struct open_span *open,
			     const struct source *source)
{
	const struct open_span *outer = open - 1;
	uint32_t node = outer->node;

	if (source->subject == LABEL_NONE || source->subject == outer->source ||
	    (source->kind >= SOURCE_CLANG_NAME && outer->in_definition))
		return node;
	if (source->header != LABEL_NONE)
		node = child_of(nesting, node, source->header);
	if (source->line != 0)
		locate(nesting, source->subject, source);
	open->source = source->subject;
	open->in_definition |= source->kind == SOURCE_CLANG_NAME;
	return open->counted_node = child_of(nesting, node, source->subject);
}

/* Clang gives the line of a definition in the span around the one that names it. */
static void locate_definition(struct nesting *nesting, const struct open_span *open)
{
	const struct source *around = llvm_events_source(nesting->events, open[-1].name);
	const uint32_t node = MAX(open->counted_node, open->function_node);

	if (around != NULL && around->kind == SOURCE_CLANG_PLACE && node != TREE_ROOT &&
	    llvm_events_names_definition(nesting->events, open->name))
		locate(nesting, nesting->piece.nodes[node].label, around);
}

static void place(struct nesting *nesting, size_t depth)
{
	struct open_span *open = &nesting->open[depth];
	const struct open_span *outer = open - 1;
	struct llvm_events *events = nesting->events;
	const struct span_labels labels = llvm_events_labels(events, open->name, outer->in_header);
	uint32_t node = outer->node;

	open->counted_node = open->function_node = TREE_ROOT;
	open->function = outer->function;
	open->in_header =
		outer->in_header || events->timers[open->name.timer].detail_kind == DETAIL_HEADER;
	open->source = outer->source;
	open->in_definition = outer->in_definition;
	if (labels.counted != LABEL_NONE) {
		node = open->counted_node = child_of(nesting, node, labels.counted);
		open->in_definition |=
			events->timers[open->name.timer].detail_kind != DETAIL_HEADER;
	} else if (llvm_events_source(events, open->name) != NULL) {
		node = place_source(nesting, open, llvm_events_source(events, open->name));
	}
	if (labels.function != LLVM_EVENTS_NONE && labels.function != outer->function) {
		open->function = labels.function;
		open->in_definition = true;
		node = open->function_node = tree_child(
			&nesting->piece, node, llvm_events_function(events, labels.function));
	}
	if (open->in_definition && !outer->in_definition)
		locate_definition(nesting, open);
	open->node = child_of(nesting, node, labels.timer);
}

static void place_from_to(struct nesting *nesting, size_t depth, size_t last)
{
	for (; depth <= last; depth++)
		place(nesting, depth);
}

static void place_lane(struct nesting *nesting)
{
	const struct lane *path = nesting->place.path;
	struct open_span *open = nesting->open;
	const struct open_span first = open[1];

	open[0] =
		(struct open_span){ .name.detail = LLVM_EVENTS_NONE, .function = LLVM_EVENTS_NONE };
	if (nesting->place.aside != LABEL_NONE)
		open[0].node = tree_aside(&nesting->piece, TREE_ROOT, nesting->place.aside);
	for (size_t i = 0; path != NULL && i < path->count; i++) {
		open[1].name = path->spans[i].name;
		place_from_to(nesting, 1, 1);
		open[0] = open[1];
	}
	open[1] = first;
}

static void charge(struct nesting *nesting, uint32_t node, int64_t calls, int64_t elapsed)
{
	struct figures figures = figures_measured(HAS_CALLS | HAS_ELAPSED);

	figures.calls = calls;
	figures.elapsed = elapsed;
	figures_add(&nesting->piece.nodes[node].self, &figures);
}

static void pass_time(struct nesting *nesting, int64_t until)
{
	if (nesting->depth > 0)
		nesting->open[nesting->depth].self += nesting->now - until;
	nesting->now = until;
}

/* A function counts as one call in a unit, since its number of spans depends on the granularity. */
static void close_innermost(struct nesting *nesting)
{
	const struct open_span *open = &nesting->open[nesting->depth];

	pass_time(nesting, open->start);
	nesting->depth--;
	charge(nesting, open->node, 1, open->self);
	if (open->unended)
		nesting->piece.nodes[open->node].self.missing |= HAS_ELAPSED;
	if (open->counted_node != TREE_ROOT)
		charge(nesting, open->counted_node, 1, 0);
	if (open->function_node == TREE_ROOT)
		return;

	uint32_t *counted_in = &nesting->events->details[open->function].counted_in;

	if (*counted_in != nesting->unit_number)
		charge(nesting, open->function_node, 1, 0);
	*counted_in = nesting->unit_number;
}

/* A span that takes no time may lie at the very start of another. */
static bool lies_before(const struct span *span, const struct open_span *open)
{
	return span->end < open->start || (span->end == open->start && span->start < span->end);
}

static void enter_span(struct nesting *nesting, const struct span *span, bool unended)
{
	while (nesting->depth > 0 && lies_before(span, &nesting->open[nesting->depth]))
		close_innermost(nesting);
	pass_time(nesting, span->end);
	RESERVE(nesting->open, nesting->open_capacity, nesting->depth + 2);

	struct open_span *stack = nesting->open;
	size_t depth = ++nesting->depth;

	/*
	 * Open spans that started after this one are cut here: their earlier parts lie inside it.
	 */
	for (; depth > 1 && stack[depth - 1].start > span->start; depth--) {
		charge(nesting, stack[depth - 1].node, 0, stack[depth - 1].self);
		stack[depth] = stack[depth - 1];
		stack[depth].self = 0;
		nesting->cuts++;
	}
	stack[depth].start = span->start;
	stack[depth].name = span->name;
	stack[depth].self = 0;
	stack[depth].unended = unended;
	place_from_to(nesting, depth, nesting->depth);
	if (span->start == span->end)
		close_innermost(nesting);
}

static void hand_over(struct nesting *nesting)
{
	if (nesting->unit == NULL)
		nesting->unit =
			datafile_add_unit(nesting->datafile, nesting->unit_name, &nesting->piece);
	else
		datafile_extend_unit(nesting->datafile, &nesting->piece);
	tree_reset(&nesting->piece);
}

/* Returns false if there is no point in going on. */
static bool make_room(struct nesting *nesting)
{
	if (nesting->cuts > FREE_CUTS + CUTS_PER_SPAN * nesting->spans) {
		datafile_fail(
			nesting->datafile,
			"too many spans of one thread overlap without lying inside each other");
		return false;
	}
	if (nesting->piece.node_count <
		    PIECE_NODES + (nesting->depth + nesting->lane_depth) * 2 * NODES_PER_SPAN &&
	    !nesting->piece.too_deep)
		return true;
	hand_over(nesting);
	place_lane(nesting);
	place_from_to(nesting, 1, nesting->depth);
	return datafile_failure(nesting->datafile) == NULL && !parallel_cancelled();
}

/*
 * Are the spans sorted by end, inner before outer? An empty span may stand anywhere among those
 * with the same end.
 */
static bool is_in_order(const struct lane *lane)
{
	int64_t end = INT64_MIN, start = INT64_MAX;

	for (const struct span *span = lane->spans; span < lane->spans + lane->count; span++) {
		const bool takes_time = span->start < span->end;

		if (span->end < end || (span->end == end && takes_time && span->start > start))
			return false;
		if (span->end > end || takes_time)
			start = span->start;
		end = span->end;
	}
	return true;
}

static int compare_spans(const void *left_index, const void *right_index, void *spans)
{
	const struct span *left = (const struct span *)spans + *(const uint32_t *)left_index;
	const struct span *right = (const struct span *)spans + *(const uint32_t *)right_index;

	if (left->end != right->end)
		return left->end < right->end ? -1 : 1;
	if (left->start != right->start)
		return left->start > right->start ? -1 : 1;
	return (left > right) - (left < right);
}

/* NULL if the file's own order will do. Few spans are out of place, so only those are sorted. */
static uint32_t *find_order(const struct lane *lane)
{
	if (is_in_order(lane))
		return NULL;

	uint32_t *order = xcalloc(lane->count, sizeof(*order));
	uint32_t *strays = xcalloc(lane->count, sizeof(*strays));
	size_t kept = 0, stray_count = 0;

	for (uint32_t i = 0; i < lane->count; i++) {
		if (kept == 0 || compare_spans(&order[kept - 1], &i, lane->spans) < 0) {
			order[kept++] = i;
		} else { /* either may be the one that is out of place */
			strays[stray_count++] = order[--kept];
			strays[stray_count++] = i;
		}
	}
	qsort_r(strays, stray_count, sizeof(*strays), compare_spans, lane->spans);
	for (size_t at = lane->count; stray_count > 0;)
		order[--at] = kept > 0 && compare_spans(&order[kept - 1], &strays[stray_count - 1],
							lane->spans) > 0
				      ? order[--kept]
				      : strays[--stray_count];
	free(strays);
	return order;
}

void nesting_begin_unit(struct nesting *nesting, const char *name)
{
	nesting->unit_name = name;
	nesting->unit = NULL;
	nesting->unit_number++;
	tree_reset(&nesting->piece);
}

void nesting_add_lane(struct nesting *nesting, const struct lane *lane, struct lane_place place)
{
	const size_t ended = lane->count - lane->unended;
	uint32_t *order = find_order(lane);

	RESERVE(nesting->open, nesting->open_capacity, 2);
	nesting->open[1] = (struct open_span){ 0 };
	nesting->place = place;
	nesting->lane_depth = place.path != NULL ? place.path->count : 0;
	place_lane(nesting);
	if (place.replaces != 0)
		charge(nesting, nesting->open[0].node, 0, -place.replaces);
	for (size_t i = lane->count; i-- > 0 && make_room(nesting); nesting->spans++) {
		const size_t index = order != NULL ? order[i] : i;

		enter_span(nesting, &lane->spans[index], index >= ended);
	}
	while (nesting->depth > 0)
		close_innermost(nesting);
	free(order);
}

void nesting_add_totals(struct nesting *nesting, const struct chrome_process *process,
			label_id branch)
{
	struct tree *piece = &nesting->piece;

	for (size_t i = 0; i < process->total_count; i++) {
		const struct total_event *total = &process->totals[i];
		const struct span_name name = { total->timer, LLVM_EVENTS_NONE };
		const label_id timer = llvm_events_labels(nesting->events, name, false).timer;
		const bool counted = total->count != CHROME_NO_VALUE;
		struct figures figures = figures_measured(HAS_ELAPSED | (counted ? HAS_CALLS : 0));

		figures.elapsed = total->duration;
		figures.calls = counted ? total->count : 0;
		tree_add(piece, tree_aside(piece, tree_aside(piece, TREE_ROOT, branch), timer),
			 &figures);
	}
}

struct unit *nesting_end_unit(struct nesting *nesting, bool partial)
{
	if (partial)
		nesting->piece.nodes[TREE_ROOT].self.missing = HAS_ELAPSED;
	hand_over(nesting);
	tree_free(&nesting->piece); /* or each small unit would clear the room of a large one */
	return nesting->unit;
}

void nesting_free(struct nesting *nesting)
{
	free(nesting->open);
}
