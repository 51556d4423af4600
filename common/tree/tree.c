#include "common/tree/tree.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/tree/metric.h"

void tree_reset(struct tree *tree)
{
	RESERVE(tree->nodes, tree->node_capacity, 1);
	tree->nodes[TREE_ROOT] = (struct node){ .first_count = TREE_NO_COUNT };
	tree->node_count = 1;
	tree->count_count = 0;
	tree->too_deep = false;
	map_clear(&tree->children);
}

void tree_free(struct tree *tree)
{
	free(tree->nodes);
	free(tree->counts);
	map_free(&tree->children);
	*tree = (struct tree){ 0 };
}

static bool has_room_below(struct tree *tree, uint32_t parent)
{
	if (tree->nodes[parent].depth < PT_MAX_DEPTH)
		return true;
	tree->too_deep = true;
	return false;
}

uint32_t tree_append(struct tree *tree, uint32_t parent, label_id label, bool aside)
{
	if (!has_room_below(tree, parent))
		return parent;
	RESERVE(tree->nodes, tree->node_capacity, tree->node_count + 1);
	tree->nodes[tree->node_count] = (struct node){
		.label = label,
		.parent = parent,
		.depth = tree->nodes[parent].depth + 1,
		.first_count = TREE_NO_COUNT,
		.aside = aside,
	};
	return (uint32_t)tree->node_count++;
}

/* Labels take 31 bits. A counter is never a node's label, so counts share the map. */
static uint64_t key_of(uint32_t node, label_id label, bool aside)
{
	return (uint64_t)node << 32 | (uint64_t)label << 1 | aside;
}

static uint32_t find_or_append(struct tree *tree, uint32_t parent, label_id label, bool aside)
{
	if (!has_room_below(tree, parent))
		return parent;

	const uint32_t next = (uint32_t)tree->node_count;
	const uint32_t child = map_get_or_put(&tree->children, key_of(parent, label, aside), next);

	return child == next ? tree_append(tree, parent, label, aside) : child;
}

uint32_t tree_child(struct tree *tree, uint32_t parent, label_id label)
{
	return find_or_append(tree, parent, label, false);
}

uint32_t tree_aside(struct tree *tree, uint32_t parent, label_id label)
{
	return find_or_append(tree, parent, label, true);
}

void tree_add(struct tree *tree, uint32_t node, const struct figures *figures)
{
	figures_add(&tree->nodes[node].self, figures);
}

void tree_add_count(struct tree *tree, uint32_t node, label_id counter, int64_t value)
{
	const uint32_t next = (uint32_t)tree->count_count;
	const uint32_t index = map_get_or_put(&tree->children, key_of(node, counter, false), next);

	if (index != next) {
		int64_t *amount = &tree->counts[index].value;

		*amount = metric_combine(metric_table[metric_of_counter(counter)].rule, *amount,
					 value);
		return;
	}
	RESERVE(tree->counts, tree->count_capacity, tree->count_count + 1);
	/* The sum keeps a file's INT64_MIN from passing for METRIC_NO_AMOUNT. */
	tree->counts[tree->count_count++] =
		(struct node_count){ counter, tree->nodes[node].first_count,
				     saturating_add(0, value) };
	tree->nodes[node].first_count = index;
}

static void subtract(struct figures *from, const struct figures *part)
{
	if (from->known & HAS_ELAPSED)
		from->elapsed = saturating_subtract(from->elapsed, part->elapsed);
	if (from->known & HAS_CPU)
		from->cpu = saturating_subtract(from->cpu, part->cpu);
	if (from->known & HAS_SPLIT) {
		from->user = saturating_subtract(from->user, part->user);
		from->system = saturating_subtract(from->system, part->system);
	}
	if (from->known & HAS_MEMORY && !((from->known | part->known) & MEMORY_IS_PEAK))
		from->memory = saturating_subtract(from->memory, part->memory);
}

void tree_subtract_children(struct tree *tree)
{
	struct figures *below = xcalloc(tree->node_count, sizeof(*below));

	for (size_t i = tree->node_count; i-- > 0;) {
		struct node *node = &tree->nodes[i];

		subtract(&node->self, &below[i]);
		if (i != TREE_ROOT && !node->aside) {
			figures_add_cost(&below[node->parent], &node->self);
			figures_add_cost(&below[node->parent], &below[i]);
		}
	}
	free(below);
}

static bool is_kept(const struct node *node, enum pt_detail detail)
{
	return detail == PT_FULL_TREE || node->aside ||
	       label_is_subject(node->label) == (detail == PT_SUBJECTS_ONLY);
}

void tree_merge(struct tree *sum, const struct tree *tree, enum pt_detail detail)
{
	uint32_t *target = xcalloc(tree->node_count, sizeof(*target));

	for (size_t i = 0; i < tree->node_count; i++) {
		const struct node *node = &tree->nodes[i];

		if (i == TREE_ROOT || is_kept(node, detail)) {
			if (i != TREE_ROOT)
				target[i] = find_or_append(sum, target[node->parent], node->label,
							   node->aside);
			figures_add_calls(&sum->nodes[target[i]].self, &node->self);
		} else {
			target[i] = target[node->parent];
		}
		figures_add_cost(&sum->nodes[target[i]].self, &node->self);
		for (uint32_t at = node->first_count; at != TREE_NO_COUNT;
		     at = tree->counts[at].next)
			tree_add_count(sum, target[i], tree->counts[at].counter,
				       tree->counts[at].value);
	}
	free(target);
}
