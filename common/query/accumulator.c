#include "common/query/accumulator.h"

#include <stdlib.h>

#include "common/query/rows_private.h"

#define USE_CACHE_SIZE 8192

/* How much of the scope a node's path has met. */
struct scope_progress {
	uint32_t terms;
	uint32_t path; /* timers of the scope's path */
	bool off_path; /* another timer came after those */
	bool kept;
};

/*
 * The walk keeps a stack of frames: one for each node on the current path that has a row or begins
 * an aside. Any other node adds its figures to the self figures of the innermost frame.
 */
struct row_frame {
	label_id label; /* of its row; LABEL_NONE for an aside that has none */
	uint32_t depth;
	uint32_t row;	       /* ROW_NONE until the scope keeps something in it */
	uint32_t parent_frame; /* the frame whose row is the parent of rows inside this one */
	uint32_t aside_frame; /* the frame at which totals stop: the innermost aside, or the root */
	bool own_label;	      /* false for an aside that takes the label around it */
	bool started, outermost, kept;
	struct figures self, inner;
};

struct accumulator {
	const struct plan *plan;
	struct rows *rows;
	uint32_t *open_counts; /* by row; under recursion only the outermost frame counts */
	size_t open_length, open_capacity;
	struct scope_progress *progress_at; /* by depth */
	size_t progress_capacity;
	struct row_frame *frames;
	size_t frame_count, frame_capacity;

	/* Of the current unit. */
	uint32_t run;
	label_id root_label;
	bool unit_matched;
	struct figures unit_total, outside;
	struct label_use uses[USE_CACHE_SIZE];
};

struct accumulator *accumulator_new(const struct plan *plan)
{
	struct accumulator *accumulator = xcalloc(1, sizeof(*accumulator));

	accumulator->plan = plan;
	accumulator->rows = rows_new();
	return accumulator;
}

static const struct label_use *use_of(struct accumulator *accumulator, label_id label)
{
	struct label_use *use = &accumulator->uses[label % USE_CACHE_SIZE];

	if (use->label != label)
		*use = plan_label_use(accumulator->plan, label);
	return use;
}

static bool keeps_whole_units(const struct plan *plan)
{
	return plan->node_terms == 0 && plan->path_length == 0;
}

static void follow_path(const struct plan *plan, struct scope_progress *progress,
			const struct label_use *use)
{
	const label_id *path = plan->query->scope.path;

	for (uint32_t i = use->rejoins ? 0 : progress->path;
	     i < progress->path + !progress->off_path && i < plan->path_length; i++) {
		if (use->timer == path[i] || use->label == path[i]) {
			progress->path = i + 1;
			progress->off_path = false;
			return;
		}
	}
	progress->off_path = true;
}

static struct scope_progress advance(const struct plan *plan, struct scope_progress progress,
				     const struct label_use *use)
{
	progress.terms = (progress.terms & ~use->undone) | use->terms;
	if (plan->path_length > 0 && use->timer != LABEL_NONE)
		follow_path(plan, &progress, use);
	progress.kept = progress.terms == plan->node_terms && progress.path == plan->path_length;
	return progress;
}

static uint32_t top_row(struct accumulator *accumulator, label_id label)
{
	return rows_get(accumulator->rows, (struct row_key){ label, ROW_NONE, false });
}

static void open_row(struct accumulator *accumulator, struct row_frame *frame)
{
	const struct row_frame *parent_frame = &accumulator->frames[frame[-1].parent_frame];
	const bool nests = accumulator->plan->query->nested && frame->own_label &&
			   parent_frame != accumulator->frames;

	frame->row = rows_get(accumulator->rows,
			      (struct row_key){ frame->label, nests ? parent_frame->row : ROW_NONE,
						frame->aside_frame != 0 });
	RESERVE(accumulator->open_counts, accumulator->open_capacity, accumulator->rows->count);
	while (accumulator->open_length < accumulator->rows->count)
		accumulator->open_counts[accumulator->open_length++] = 0;
	frame->outermost = accumulator->open_counts[frame->row]++ == 0 ||
			   frame == &accumulator->frames[frame->aside_frame];
}

/* Rows are made only for frames in which the scope keeps something. */
static void start_frames(struct accumulator *accumulator)
{
	const size_t top = accumulator->frame_count - 1;
	/* An aside adds nothing to what encloses it, but a nested row needs its parents. */
	const size_t lowest =
		accumulator->plan->query->nested ? 0 : accumulator->frames[top].aside_frame;
	size_t first = top + 1;

	while (first > lowest && !accumulator->frames[first - 1].started)
		first--;
	for (size_t i = first; i <= top; i++) {
		accumulator->frames[i].started = true;
		if (i > 0 && accumulator->frames[i].label != LABEL_NONE &&
		    !accumulator->plan->exclusive)
			open_row(accumulator, &accumulator->frames[i]);
	}
}

static void push_frame(struct accumulator *accumulator, const struct node *node, label_id row_label)
{
	RESERVE(accumulator->frames, accumulator->frame_capacity, accumulator->frame_count + 1);

	const uint32_t index = (uint32_t)accumulator->frame_count++;
	struct row_frame *frame = &accumulator->frames[index];
	const bool own_label = row_label != LABEL_NONE;

	/* If the scope lies inside this aside, show its time under the row around it. */
	if (!own_label && !accumulator->progress_at[node->depth - 1].kept)
		row_label = accumulator->frames[frame[-1].parent_frame].label;
	*frame = (struct row_frame){
		.label = row_label,
		.depth = node->depth,
		.row = ROW_NONE,
		.parent_frame = own_label ? index : frame[-1].parent_frame,
		.aside_frame = node->aside ? index : frame[-1].aside_frame,
		.own_label = own_label,
		.kept = own_label && accumulator->progress_at[node->depth].kept,
	};
	if (frame->kept && !accumulator->plan->grouping->lacks_calls)
		figures_add_calls(&frame->self, &node->self);
}

static void pop_frame(struct accumulator *accumulator)
{
	const size_t index = --accumulator->frame_count;
	struct row_frame *frame = &accumulator->frames[index];

	if (!frame->started)
		return;
	if (frame->row != ROW_NONE) {
		struct row *row = &accumulator->rows->rows[frame->row];

		if (!frame->own_label && frame->label == accumulator->plan->remainder)
			frame->inner = (struct figures){ 0 };
		figures_add_cost(&frame->inner, &frame->self);
		figures_add_cost(&row->self, &frame->self);
		figures_add_calls(&row->total, &frame->self);
		if (accumulator->plan->exclusive)
			figures_add_cost(&row->total, &frame->self);
		else if (frame->outermost)
			figures_add_cost(&row->total, &frame->inner);
		/* The row encloses the scope, so settle_calls must make its calls unknown. */
		if (!frame->kept && !accumulator->plan->grouping->lacks_calls)
			row->self.missing |= HAS_CALLS;
		accumulator->open_counts[frame->row]--;
	}
	if (frame->aside_frame != index)
		figures_add_cost(&frame[-1].inner, &frame->inner);
}

static void add_count(struct accumulator *accumulator, uint32_t row, count_id id, int64_t value,
		      bool to_total, bool to_self)
{
	const enum metric_rule rule = metric_table[count_id_metric(id)].rule;
	struct row_count *count = rows_get_count(accumulator->rows, row, id);

	if (to_total)
		count->total = metric_combine(rule, count->total, value);
	if (to_self)
		count->self = metric_combine(rule, count->self, value);
}

static void keep_count(struct accumulator *accumulator, const struct node_count *count)
{
	const size_t top = accumulator->frame_count - 1,
		     aside_frame = accumulator->frames[top].aside_frame;
	const enum metric metric = metric_of_counter(count->counter);
	const count_id id = metric == METRIC_COUNTER ? count->counter
			    : metric_adds_up(metric) ? count_id_of_metric(metric)
						     : count_id_in_run(metric, accumulator->run);

	for (size_t i = top; i >= aside_frame && i > 0; i--) {
		const struct row_frame *frame = &accumulator->frames[i];
		const bool to_total = accumulator->plan->exclusive ? i == top : frame->outermost;

		if (frame->row != ROW_NONE && (to_total || i == top))
			add_count(accumulator, frame->row, id, count->value, to_total, i == top);
	}
	if (aside_frame != 0)
		return;
	add_count(accumulator, ROW_NONE, id, count->value, true, false);
	/* A unit's peak is stored at its root, but it is not the peak of [outside timers]. */
	if (top == 0 && (metric_adds_up(metric) || accumulator->plan->remainder == LABEL_NONE))
		add_count(accumulator, top_row(accumulator, accumulator->root_label), id,
			  count->value, true, true);
}

static void keep_node(struct accumulator *accumulator, const struct tree *piece,
		      const struct node *node)
{
	struct row_frame *frame = &accumulator->frames[accumulator->frame_count - 1];

	if (!frame->started)
		start_frames(accumulator);
	/* An exclusive row is made only once it has time of its own. */
	if (frame->row == ROW_NONE && frame != accumulator->frames && frame->label != LABEL_NONE)
		open_row(accumulator, frame);
	figures_add_cost(&frame->self, &node->self);
	for (uint32_t at = node->first_count; at != TREE_NO_COUNT; at = piece->counts[at].next)
		keep_count(accumulator, &piece->counts[at]);
	accumulator->rows->matched = true;
}

static void begin_piece(struct accumulator *accumulator, const struct tree *piece)
{
	const struct plan *plan = accumulator->plan;
	const struct node *root = &piece->nodes[TREE_ROOT];

	RESERVE(accumulator->progress_at, accumulator->progress_capacity, piece->node_count);
	RESERVE(accumulator->frames, accumulator->frame_capacity, 1);
	accumulator->progress_at[0] =
		(struct scope_progress){ .terms = plan->root_terms,
					 .kept = plan->node_terms == plan->root_terms &&
						 plan->path_length == 0 };
	accumulator->frames[0] =
		(struct row_frame){ .label = accumulator->root_label, .row = ROW_NONE };
	accumulator->frame_count = 1;
	if (accumulator->progress_at[0].kept)
		keep_node(accumulator, piece, root);
	else if (root->self.missing & HAS_ELAPSED && root->self.known == 0 &&
		 piece->node_count == 1)
		accumulator->rows->total.missing |=
			root->self.missing; /* lost, and perhaps in scope */
}

static void end_piece(struct accumulator *accumulator)
{
	const struct row_frame *root = &accumulator->frames[0];

	while (accumulator->frame_count > 1)
		pop_frame(accumulator);
	accumulator->unit_matched |= root->started;
	figures_add_cost(&accumulator->outside, &root->self);
	figures_add_cost(&accumulator->unit_total, &root->self);
	figures_add_cost(&accumulator->unit_total, &root->inner);
}

void accumulator_add_piece(struct accumulator *accumulator, const struct tree *piece)
{
	begin_piece(accumulator, piece);
	for (size_t i = 1; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];
		const struct label_use *use = use_of(accumulator, node->label);
		struct label_use in_aside;

		while (accumulator->frames[accumulator->frame_count - 1].depth >= node->depth)
			pop_frame(accumulator);
		if (node->aside ||
		    accumulator->frames[accumulator->frame_count - 1].aside_frame != 0) {
			in_aside = plan_use_in_aside(accumulator->plan, *use);
			use = &in_aside;
		}
		accumulator->progress_at[node->depth] =
			advance(accumulator->plan, accumulator->progress_at[node->depth - 1], use);
		if (use->row != LABEL_NONE || node->aside)
			push_frame(accumulator, node, use->row);
		if (accumulator->progress_at[node->depth].kept)
			keep_node(accumulator, piece, node);
	}
	end_piece(accumulator);
}

bool accumulator_begin_unit(struct accumulator *accumulator, const struct unit *unit)
{
	const struct plan *plan = accumulator->plan;

	accumulator->run = unit->run;
	accumulator->root_label = plan_root_label(plan, unit);
	accumulator->unit_total = (struct figures){ 0 };
	accumulator->unit_matched = keeps_whole_units(plan);
	return accumulator->root_label != LABEL_NONE;
}

/* Clang's nodes have elapsed time only, but the CPU time of its whole process may be known. */
static void use_process_time(struct figures *total, const struct figures *whole)
{
	const uint8_t clocks = whole->known & (HAS_CPU | HAS_SPLIT);

	if (total->known & HAS_CPU)
		return;
	total->cpu = whole->cpu;
	total->user = whole->user;
	total->system = whole->system;
	total->known |= clocks;
	total->missing &= (uint8_t)~clocks;
}

void accumulator_end_unit(struct accumulator *accumulator, const struct unit *unit)
{
	const bool whole = keeps_whole_units(accumulator->plan);

	if (!accumulator->unit_matched)
		return;
	if (whole)
		use_process_time(&accumulator->unit_total, &unit->whole);
	accumulator->rows->matched = true;
	figures_add_cost(&accumulator->rows->total, &accumulator->unit_total);
	if (accumulator->plan->remainder != LABEL_NONE)
		return;

	const uint32_t index = top_row(accumulator, accumulator->root_label);
	struct row *row = &accumulator->rows->rows[index];

	figures_add_cost(&row->total, &accumulator->unit_total);
	figures_add_cost(&row->self, &accumulator->unit_total);
	if (whole)
		figures_add_calls(&row->total, &(struct figures){ .calls = 1, .known = HAS_CALLS });
}

static void add_remainder(struct rows *rows, label_id remainder, const struct figures *outside)
{
	const struct row_key key = { remainder, ROW_NONE, false };
	const bool empty = outside->elapsed == 0 && outside->cpu == 0 && outside->user == 0 &&
			   outside->system == 0 &&
			   (outside->memory == 0 || outside->known & MEMORY_IS_PEAK);

	if (empty && rows_find(rows, key) == ROW_NONE)
		return;

	const uint32_t index = rows_get(rows, key);

	figures_add_cost(&rows->rows[index].total, outside);
	figures_add_cost(&rows->rows[index].self, outside);
}

/* A row that encloses the scope was also called outside it, so its calls are unknown. */
static void settle_calls(struct row *row)
{
	if (row->self.missing & HAS_CALLS) {
		row->total.calls = 0;
		row->total.known &= (uint8_t)~HAS_CALLS;
		row->total.missing |= HAS_CALLS;
	}
	figures_add_calls(&row->self, &row->total);
}

struct rows *accumulator_finish(const struct plan *plan, struct accumulator *const *accumulators,
				size_t count)
{
	struct rows *sum = NULL;
	struct figures outside = { 0 };

	for (size_t i = 0; i < count; i++) {
		struct accumulator *accumulator = accumulators[i];

		if (accumulator == NULL)
			continue;
		if (sum == NULL)
			sum = accumulator->rows;
		else
			rows_absorb(sum, accumulator->rows);
		figures_add_cost(&outside, &accumulator->outside);
		free(accumulator->open_counts);
		free(accumulator->progress_at);
		free(accumulator->frames);
		free(accumulator);
	}
	if (sum == NULL)
		sum = rows_new();
	if (plan->remainder != LABEL_NONE)
		add_remainder(sum, plan->remainder, &outside);
	for (size_t i = 0; i < sum->count; i++)
		settle_calls(&sum->rows[i]);
	rows_list_counters(sum);
	return sum;
}
