#include "common/advice/instance_tree.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/names/phase.h"
#include "common/query/table.h"

/* Whole-unit passes and the assembler add up to a quarter to an emitted function's own time. */
#define UNCHARGED_DIVISOR 4

/* The back end knows functions, not templates, so its time stands outside every instance. */
struct back_end_work {
	label_id function;
	bool is_emitted;
	int64_t time;
};

struct instance_place {
	uint32_t instance, function; /* the innermost, or INSTANCE_NONE */
	bool in_header, in_code_generator, in_aside;
};

bool instance_tree_is_possible(const struct attributes *attributes)
{
	for (size_t i = 0; i < attributes->count; i++)
		if (attributes->items[i].key == PT_IMPLICIT_FUNCTION)
			return true;
	return false;
}

void instance_tree_clear(struct instance_tree *tree)
{
	tree->count = tree->function_count = 0;
	map_clear(&tree->children);
	map_clear(&tree->owners);
	map_clear(&tree->function_indexes);
}

static uint32_t child_of(struct instance_tree *tree, uint32_t parent, label_id label)
{
	const uint32_t index = map_get_or_put(&tree->children, (uint64_t)parent << 32 | label,
					      (uint32_t)tree->count);

	if (index == tree->count) {
		RESERVE(tree->items, tree->capacity, tree->count + 1);
		tree->items[tree->count++] = (struct instance){ .label = label, .parent = parent };
	}
	return index;
}

static uint32_t work_on(struct instance_tree *tree, label_id function)
{
	const uint32_t index =
		map_get_or_put(&tree->function_indexes, function, (uint32_t)tree->function_count);

	if (index == tree->function_count) {
		RESERVE(tree->functions, tree->function_capacity, tree->function_count + 1);
		tree->functions[tree->function_count++] =
			(struct back_end_work){ .function = function };
	}
	return index;
}

static void enter(struct instance_tree *tree, struct instance_place *place, label_id label,
		  label_id code_generator)
{
	const enum label_kind kind = label_kind(label);

	if (kind == LABEL_TIMER && label_phase(label) != LABEL_NONE) {
		place->in_code_generator = label_phase(label) == code_generator;
	} else if (kind == LABEL_HEADER) {
		place->in_header = true;
	} else if (kind == LABEL_TEMPLATE) {
		place->instance = child_of(tree, place->instance, label);
	} else if (kind == LABEL_FUNCTION && place->instance == INSTANCE_NONE) {
		place->function = work_on(tree, label);
	} else if (kind == LABEL_FUNCTION) {
		map_get_or_put(&tree->owners, label, place->instance);
		if (tree->items[place->instance].function == LABEL_NONE)
			tree->items[place->instance].function = label;
	}
}

static void add_to(int64_t *sum, int64_t more)
{
	*sum = saturating_add(*sum, more);
}

static void charge(struct instance_tree *tree, const struct instance_place *place, int64_t time)
{
	if (place->instance != INSTANCE_NONE) {
		add_to(&tree->items[place->instance].total, time);
		add_to(&tree->items[place->instance].unused, place->in_header ? 0 : time);
	} else if (place->function != INSTANCE_NONE) {
		add_to(&tree->functions[place->function].time, time);
		tree->functions[place->function].is_emitted |= place->in_code_generator;
	}
}

void instance_tree_add(struct instance_tree *tree, const struct tree *piece, enum metric clock)
{
	const label_id code_generator = label_get(LABEL_PHASE, phase_name(PHASE_CODE_GENERATOR));

	RESERVE(tree->places, tree->place_capacity, piece->node_count);
	tree->places[TREE_ROOT] =
		(struct instance_place){ .instance = INSTANCE_NONE, .function = INSTANCE_NONE };
	for (size_t i = TREE_ROOT + 1; i < piece->node_count; i++) {
		const struct node *node = &piece->nodes[i];
		struct instance_place *place = &tree->places[i];

		*place = tree->places[node->parent];
		place->in_aside |= node->aside;
		if (place->in_aside)
			continue;
		enter(tree, place, node->label, code_generator);
		charge(tree, place, figures_value(&node->self, clock).amount);
	}
}

void instance_tree_finish(struct instance_tree *tree)
{
	bool *is_used = xcalloc(tree->count + 1, sizeof(*is_used));

	for (size_t i = 0; i < tree->function_count; i++) {
		const struct back_end_work *work = &tree->functions[i];
		const uint32_t owner = map_get(&tree->owners, work->function);

		if (owner == MAP_MISSING)
			continue;

		const int64_t time =
			work->is_emitted
				? saturating_add(work->time, work->time / UNCHARGED_DIVISOR)
				: work->time;

		is_used[owner] = true;
		tree->items[owner].is_emitted |= work->is_emitted;
		add_to(&tree->items[owner].total, time);
		add_to(&tree->items[owner].emitting, work->is_emitted ? time : 0);
	}
	for (size_t i = tree->count; i-- > 0;) {
		struct instance *child = &tree->items[i];

		if (is_used[i])
			child->unused = 0;
		if (child->parent == INSTANCE_NONE)
			continue;
		add_to(&tree->items[child->parent].total, child->total);
		add_to(&tree->items[child->parent].emitting, child->emitting);
		add_to(&tree->items[child->parent].unused, child->unused);
	}
	free(is_used);
}

void instance_tree_free(struct instance_tree *tree)
{
	free(tree->items);
	free(tree->functions);
	free(tree->places);
	map_free(&tree->children);
	map_free(&tree->owners);
	map_free(&tree->function_indexes);
}
