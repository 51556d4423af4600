#include "common/query/accumulate.h"

#include <stdlib.h>

#include "common/query/rows_private.h"

#define ROLE_CACHE_SIZE 8192
#define OFF_PATH UINT32_MAX

/* How much of the scope a node's path has met. */
struct reach {
	uint32_t terms;
	uint32_t path; /* timers of the scope's path, or OFF_PATH */
	bool kept;
};

/* An open node that has a row or begins an aside. Others add to the innermost frame's self. */
struct frame {
	label_id label; /* of its row; LABEL_NONE for an aside that has none */
	uint32_t depth;
	uint32_t row;	 /* ROW_NONE until the scope keeps something in it */
	uint32_t holder; /* the frame whose row is the parent of rows inside this one */
	uint32_t fence;	 /* the frame at which totals stop: the innermost aside, or the root */
	bool own_label;	 /* else it borrows the label that encloses an aside */
	bool started, outermost, kept;
	struct figures self, inner;
};

struct tally {
	const struct plan *plan;
	struct rows *rows;
	uint32_t *open_counts; /* by row: a label that recurses is counted at its outermost frame */
	size_t open_length, open_capacity;
	struct reach *reaches; /* by depth */
	size_t reach_capacity;
	struct frame *frames;
	size_t frame_count, frame_capacity;

	/* Of the current unit. */
	uint32_t run;
	label_id root_label;
	bool unit_matched;
	struct figures unit_total, outside;
	struct role roles[ROLE_CACHE_SIZE];
};

struct tally *tally_new(const struct plan *plan)
{
	struct tally *tally = xcalloc(1, sizeof(*tally));

	tally->plan = plan;
	tally->rows = rows_new();
	return tally;
}

static const struct role *role_of(struct tally *tally, label_id label)
{
	struct role *role = &tally->roles[label % ROLE_CACHE_SIZE];

	if (role->label != label)
		*role = plan_role(tally->plan, label);
	return role;
}

static bool keeps_whole_units(const struct plan *plan)
{
	return plan->node_terms == 0 && plan->absent_terms == 0 && plan->path_length == 0;
}

static struct reach reach_on(const struct plan *plan, struct reach reach, const struct role *role)
{
	reach.terms |= role->terms;
	if (reach.path < plan->path_length && role->timer != LABEL_NONE) {
		const label_id wanted = plan->query->scope.path[reach.path];

		reach.path =
			role->timer == wanted || role->label == wanted ? reach.path + 1 : OFF_PATH;
	}
	reach.kept = reach.terms == plan->node_terms && reach.path == plan->path_length;
	return reach;
}

static uint32_t top_row(struct tally *tally, label_id label)
{
	return rows_get(tally->rows, (struct row_key){ label, ROW_NONE, false });
}

static void open_row(struct tally *tally, struct frame *frame)
{
	const struct frame *holder = &tally->frames[frame[-1].holder];
	const bool nests =
		tally->plan->query->nested && frame->own_label && holder != tally->frames;

	frame->row = rows_get(tally->rows,
			      (struct row_key){ frame->label, nests ? holder->row : ROW_NONE,
						frame->fence != 0 });
	RESERVE(tally->open_counts, tally->open_capacity, tally->rows->count);
	while (tally->open_length < tally->rows->count)
		tally->open_counts[tally->open_length++] = 0;
	frame->outermost =
		tally->open_counts[frame->row]++ == 0 || frame == &tally->frames[frame->fence];
}

/* Rows are made only for frames in which the scope keeps something. */
static void start_frames(struct tally *tally)
{
	const size_t top = tally->frame_count - 1;
	/* An aside adds nothing to what encloses it, but a nested row needs its parents. */
	const size_t lowest = tally->plan->query->nested ? 0 : tally->frames[top].fence;
	size_t first = top + 1;

	while (first > lowest && !tally->frames[first - 1].started)
		first--;
	for (size_t i = first; i <= top; i++) {
		tally->frames[i].started = true;
		if (i > 0 && tally->frames[i].label != LABEL_NONE)
			open_row(tally, &tally->frames[i]);
	}
}

static void push_frame(struct tally *tally, const struct node *node, label_id row_label)
{
	RESERVE(tally->frames, tally->frame_capacity, tally->frame_count + 1);

	const uint32_t index = (uint32_t)tally->frame_count++;
	struct frame *frame = &tally->frames[index];
	const bool own_label = row_label != LABEL_NONE;

	/* When the scope itself lies in an aside, the question is who paid for that aside. */
	if (!own_label && !tally->reaches[node->depth - 1].kept)
		row_label = tally->frames[frame[-1].holder].label;
	*frame = (struct frame){
		.label = row_label,
		.depth = node->depth,
		.row = ROW_NONE,
		.holder = own_label ? index : frame[-1].holder,
		.fence = node->aside ? index : frame[-1].fence,
		.own_label = own_label,
		.kept = own_label && tally->reaches[node->depth].kept,
	};
	if (frame->kept)
		figures_add_calls(&frame->self, &node->self);
}

static void pop_frame(struct tally *tally)
{
	const size_t index = --tally->frame_count;
	struct frame *frame = &tally->frames[index];

	if (!frame->started)
		return;
	if (frame->row != ROW_NONE) {
		struct row *row = &tally->rows->rows[frame->row];

		if (frame->label == tally->plan->remainder)
			frame->inner = (struct figures){ 0 };
		figures_add_cost(&frame->inner, &frame->self);
		figures_add_cost(&row->self, &frame->self);
		figures_add_calls(&row->total, &frame->self);
		if (frame->outermost)
			figures_add_cost(&row->total, &frame->inner);
		/* Until settle_calls, this marks a label that encloses the scope. */
		if (!frame->kept)
			row->self.missing |= HAS_CALLS;
		tally->open_counts[frame->row]--;
	}
	if (frame->fence != index)
		figures_add_cost(&frame[-1].inner, &frame->inner);
}

static void add_count(struct tally *tally, uint32_t row, count_id id, int64_t value, bool to_total,
		      bool to_self)
{
	const enum metric_rule rule = metric_table[count_id_metric(id)].rule;
	struct row_count *count = rows_get_count(tally->rows, row, id);

	if (to_total)
		count->total = metric_combine(rule, count->total, value);
	if (to_self)
		count->self = metric_combine(rule, count->self, value);
}

static void keep_count(struct tally *tally, const struct node_count *count)
{
	const size_t top = tally->frame_count - 1, fence = tally->frames[top].fence;
	const enum metric metric = metric_of_counter(count->counter);
	const count_id id = metric == METRIC_COUNTER ? count->counter
			    : metric_adds_up(metric) ? count_id_of_metric(metric)
						     : count_id_in_run(metric, tally->run);

	for (size_t i = top; i >= fence && i > 0; i--) {
		const struct frame *frame = &tally->frames[i];

		if (frame->row != ROW_NONE && (frame->outermost || i == top))
			add_count(tally, frame->row, id, count->value, frame->outermost, i == top);
	}
	if (fence != 0)
		return;
	add_count(tally, ROW_NONE, id, count->value, true, false);
	/* A unit's peak is stored at its root, but it is not the peak of [outside timers]. */
	if (top == 0 && (metric_adds_up(metric) || tally->plan->remainder == LABEL_NONE))
		add_count(tally, top_row(tally, tally->root_label), id, count->value, true, true);
}

static void keep_node(struct tally *tally, const struct tree *piece, const struct node *node)
{
	struct frame *frame = &tally->frames[tally->frame_count - 1];

	if (!frame->started)
		start_frames(tally);
	figures_add_cost(&frame->self, &node->self);
	for (uint32_t at = node->first_count; at != TREE_NO_COUNT; at = piece->counts[at].next)
		keep_count(tally, &piece->counts[at]);
	tally->rows->matched = true;
}

static void begin_piece(struct tally *tally, const struct tree *piece)
{
	const struct plan *plan = tally->plan;
	const struct node *root = &piece->nodes[TREE_ROOT];

	RESERVE(tally->reaches, tally->reach_capacity, piece->node_count);
	RESERVE(tally->frames, tally->frame_capacity, 1);
	tally->reaches[0] =
		(struct reach){ .kept = plan->node_terms == 0 && plan->path_length == 0 };
	tally->frames[0] = (struct frame){ .label = tally->root_label, .row = ROW_NONE };
	tally->frame_count = 1;
	if (tally->reaches[0].kept)
		keep_node(tally, piece, root);
	else if (root->self.missing & HAS_ELAPSED && root->self.known == 0 &&
		 piece->node_count == 1)
		tally->rows->total.missing |= root->self.missing; /* lost, and perhaps in scope */
}

static void end_piece(struct tally *tally)
{
	const struct frame *root = &tally->frames[0];

	while (tally->frame_count > 1)
		pop_frame(tally);
	tally->unit_matched |= root->started;
	figures_add_cost(&tally->outside, &root->self);
	figures_add_cost(&tally->unit_total, &root->self);
	figures_add_cost(&tally->unit_total, &root->inner);
}

void tally_piece(struct tally *tally, const struct tree *piece)
{
	begin_piece(tally, piece);
	for (size_t i = 1; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];
		const struct role *role = role_of(tally, node->label);

		while (tally->frames[tally->frame_count - 1].depth >= node->depth)
			pop_frame(tally);
		tally->reaches[node->depth] =
			reach_on(tally->plan, tally->reaches[node->depth - 1], role);
		if (role->row != LABEL_NONE || node->aside)
			push_frame(tally, node, role->row);
		if (tally->reaches[node->depth].kept)
			keep_node(tally, piece, node);
	}
	end_piece(tally);
}

bool tally_begin_unit(struct tally *tally, const struct unit *unit)
{
	const struct plan *plan = tally->plan;

	tally->run = unit->run;
	tally->root_label = plan_root_label(plan, unit);
	tally->unit_total = (struct figures){ 0 };
	tally->unit_matched = keeps_whole_units(plan);
	return tally->root_label != LABEL_NONE;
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

void tally_end_unit(struct tally *tally, const struct unit *unit)
{
	const bool whole = keeps_whole_units(tally->plan);

	if (!tally->unit_matched)
		return;
	if (whole)
		use_process_time(&tally->unit_total, &unit->whole);
	tally->rows->matched = true;
	figures_add_cost(&tally->rows->total, &tally->unit_total);
	if (tally->plan->remainder != LABEL_NONE)
		return;

	const uint32_t index = top_row(tally, tally->root_label);
	struct row *row = &tally->rows->rows[index];

	figures_add_cost(&row->total, &tally->unit_total);
	figures_add_cost(&row->self, &tally->unit_total);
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

	rows->rows[index].total = rows->rows[index].self = *outside;
}

static void settle_calls(struct row *row)
{
	if (row->self.missing & HAS_CALLS) {
		row->total.calls = 0;
		row->total.known &= (uint8_t)~HAS_CALLS;
		row->total.missing |= HAS_CALLS;
	}
	figures_add_calls(&row->self, &row->total);
}

struct rows *tally_finish(const struct plan *plan, struct tally *const *tallies, size_t count)
{
	struct rows *sum = NULL;
	struct figures outside = { 0 };

	for (size_t i = 0; i < count; i++) {
		struct tally *tally = tallies[i];

		if (tally == NULL)
			continue;
		if (sum == NULL)
			sum = tally->rows;
		else
			rows_absorb(sum, tally->rows);
		figures_add_cost(&outside, &tally->outside);
		free(tally->open_counts);
		free(tally->reaches);
		free(tally->frames);
		free(tally);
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
