/* One unit's template instances, each under the one that first needed it, with all its time. */
#ifndef ADVICE_INSTANCE_TREE_H
#define ADVICE_INSTANCE_TREE_H

#include "common/trace/attributes.h"
#include "common/tree/metric.h"
#include "common/tree/tree.h"

#define INSTANCE_NONE UINT32_MAX

/* The times include those of the instances under it. */
struct instance {
	label_id label;
	label_id function; /* that it is, or LABEL_NONE */
	uint32_t parent;   /* a lower index, or INSTANCE_NONE */
	bool is_emitted;   /* as code of its own, and not only inlined */
	int64_t total;
	int64_t emitting; /* on the functions that were emitted, once they were instantiated */
	int64_t unused;	  /* outside any header, on instances that the back end never saw */
};

/* A zeroed struct is empty. */
struct instance_tree {
	struct instance *items;
	size_t count, capacity;

	struct map children, owners; /* by parent and label; by function */
	struct back_end_work *functions;
	size_t function_count, function_capacity;
	struct map function_indexes;
	struct instance_place *places; /* of each node of a piece */
	size_t place_capacity;
};

/* Does the recorder say enough about these instances? Then the tree needs the units' timers. */
bool instance_tree_is_possible(const struct attributes *attributes);

void instance_tree_clear(struct instance_tree *tree);
void instance_tree_add(struct instance_tree *tree, const struct tree *piece, enum metric clock);
/* After a unit's last piece, and before the instances are read. */
void instance_tree_finish(struct instance_tree *tree);
void instance_tree_free(struct instance_tree *tree);

#endif
