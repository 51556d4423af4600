#include "common/import/log/inclusive.h"

#include <stdlib.h>

#include "common/base/alloc.h"

#define NO_NODE TREE_ROOT /* which is nobody's child */
/* Children may exceed their parent by 1/50, as they read the clock at other moments. */
#define TOLERATED_PART 50
#define USUAL_ROOM 1024 /* slots in the map of a tree */

struct child_list {
	int64_t elapsed;		    /* the node's; its children's, where it has none */
	uint32_t first_child, next_sibling; /* asides left out */
};

struct timed_child {
	int64_t elapsed;
	uint32_t node;
};

void inclusive_reset(struct tree *tree)
{
	if (tree->children.capacity > USUAL_ROOM)
		tree_free(tree);
	tree_reset(tree);
}

static int compare_longest_first(const void *left_child, const void *right_child)
{
	const struct timed_child *left = left_child, *right = right_child;

	if (left->elapsed != right->elapsed)
		return left->elapsed > right->elapsed ? -1 : 1;
	return left->node < right->node ? -1 : 1;
}

/*
 * Makes asides of children until `excess` is covered. A row that wraps its siblings is about as
 * long as the excess, so the shortest row that covers it is chosen.
 */
static void set_aside(struct tree *tree, const struct child_list *lists, uint32_t parent,
		      size_t count, int64_t excess)
{
	struct timed_child *children = xcalloc(count, sizeof(*children));
	uint32_t node = lists[parent].first_child;

	for (size_t i = 0; i < count; i++, node = lists[node].next_sibling)
		children[i] = (struct timed_child){ lists[node].elapsed, node };
	qsort(children, count, sizeof(*children), compare_longest_first);
	for (size_t i = 0; i < count && excess > 0; i++) {
		if (i + 1 < count && children[i + 1].elapsed >= excess)
			continue;
		tree->nodes[children[i].node].aside = true;
		excess = saturating_subtract(excess, children[i].elapsed);
	}
	free(children);
}

static void fit_children(struct tree *tree, struct child_list *lists, uint32_t parent,
			 int64_t rounding_ns)
{
	const struct figures *own = &tree->nodes[parent].self;
	int64_t sum = 0;
	size_t count = 0;

	for (uint32_t node = lists[parent].first_child; node != NO_NODE;
	     node = lists[node].next_sibling, count++)
		sum = saturating_add(sum, lists[node].elapsed);
	lists[parent].elapsed = own->known & HAS_ELAPSED ? own->elapsed : sum;
	if (count == 0 || !(own->known & HAS_ELAPSED))
		return;
	const int64_t slack = (int64_t)(count + 1) * rounding_ns + own->elapsed / TOLERATED_PART;
	const int64_t excess = saturating_subtract(sum, saturating_add(own->elapsed, slack));

	if (excess > 0)
		set_aside(tree, lists, parent, count, excess);
}

static void mark_overlaps(struct tree *tree, int64_t rounding_ns)
{
	struct child_list *lists = xcalloc(tree->node_count, sizeof(*lists));

	for (uint32_t node = (uint32_t)tree->node_count; node-- > 0;) {
		struct child_list *parent = &lists[tree->nodes[node].parent];

		fit_children(tree, lists, node, rounding_ns);
		if (node != TREE_ROOT && !tree->nodes[node].aside) {
			lists[node].next_sibling = parent->first_child;
			parent->first_child = node;
		}
	}
	free(lists);
}

static void add_counts(struct tree *to, uint32_t node, const struct tree *from, uint32_t original,
		       bool negated)
{
	for (uint32_t i = from->nodes[original].first_count; i != TREE_NO_COUNT;
	     i = from->counts[i].next) {
		const struct node_count count = from->counts[i];

		tree_add_count(to, node, count.counter,
			       negated ? saturating_subtract(0, count.value) : count.value);
	}
}

/* Parents come first, so a node still includes its children when its turn comes. */
static void subtract_counts(struct tree *tree)
{
	for (uint32_t node = 1; node < tree->node_count; node++) {
		const struct node *parent = &tree->nodes[tree->nodes[node].parent];

		if (!tree->nodes[node].aside && (parent->self.known & HAS_CLOCKS) &&
		    parent->first_count != TREE_NO_COUNT)
			add_counts(tree, tree->nodes[node].parent, tree, node, true);
	}
}

void inclusive_settle(struct tree *tree, int64_t rounding_ns)
{
	mark_overlaps(tree, rounding_ns);
	subtract_counts(tree);
	tree_subtract_children(tree);
}

void inclusive_copy(struct tree *to, uint32_t node, const struct tree *from, uint32_t original)
{
	tree_add(to, node, &from->nodes[original].self);
	add_counts(to, node, from, original, false);
}

void inclusive_deduct(struct figures *whole, const struct figures *part)
{
	const unsigned both = whole->known & part->known;

	if (both & HAS_ELAPSED)
		whole->elapsed = saturating_subtract(whole->elapsed, part->elapsed);
	if (both & HAS_CPU)
		whole->cpu = saturating_subtract(whole->cpu, part->cpu);
	if (both & HAS_SPLIT) {
		whole->user = saturating_subtract(whole->user, part->user);
		whole->system = saturating_subtract(whole->system, part->system);
	}
	if ((both & HAS_MEMORY) && !(both & MEMORY_IS_PEAK))
		whole->memory = saturating_subtract(whole->memory, part->memory);
}

/* `summed` is the functions' tree with the functions spliced out. */
static void deduct_rows(struct tree *whole, uint32_t parent, const struct tree *summed)
{
	uint32_t *twins = xcalloc(summed->node_count, sizeof(*twins));

	twins[TREE_ROOT] = parent;
	if (whole->nodes[parent].first_count != TREE_NO_COUNT)
		add_counts(whole, parent, summed, TREE_ROOT, true);
	for (uint32_t node = 1; node < summed->node_count; node++) {
		const struct node *row = &summed->nodes[node];

		twins[node] = (row->aside ? tree_aside : tree_child)(whole, twins[row->parent],
								     row->label);
		inclusive_deduct(&whole->nodes[twins[node]].self, &row->self);
	}
	free(twins);
}

void inclusive_add_functions(struct tree *whole, uint32_t parent, const struct tree *functions)
{
	uint32_t *copies = xcalloc(functions->node_count, sizeof(*copies));

	if (whole->node_count > parent + 1 || whole->count_count > 0) {
		struct tree summed = { 0 };

		tree_reset(&summed);
		tree_merge(&summed, functions, PT_TIMERS_ONLY);
		deduct_rows(whole, parent, &summed);
		tree_free(&summed);
	}
	copies[TREE_ROOT] = parent;
	for (uint32_t node = 1; node < functions->node_count; node++) {
		const struct node *row = &functions->nodes[node];

		copies[node] = tree_append(whole, copies[row->parent], row->label, row->aside);
		inclusive_copy(whole, copies[node], functions, node);
	}
	free(copies);
}
