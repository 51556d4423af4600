/*
 * A unit's tree in memory: built by importers, and handed out piece by piece by
 * trace_visit_units.
 */
#ifndef TREE_TREE_H
#define TREE_TREE_H

#include "common/base/map.h"
#include "common/names/label.h"

#define TREE_ROOT 0
#define TREE_NO_COUNT UINT32_MAX

struct node {
	label_id label;	 /* LABEL_NONE at the root */
	uint32_t parent; /* always a lower index; the root's is itself */
	uint32_t depth;
	uint32_t first_count; /* index in tree.counts, or TREE_NO_COUNT */
	bool aside;	      /* begins a branch whose time overlaps the rest */
	struct figures self;
};

struct node_count {
	label_id counter;
	uint32_t next; /* of the same node, or TREE_NO_COUNT */
	int64_t value;
};

struct tree {
	struct node *nodes;
	size_t node_count, node_capacity;
	struct node_count *counts;
	size_t count_count, count_capacity;
	struct map children; /* filled by tree_child and tree_aside only */
	bool too_deep; /* a child past PT_MAX_DEPTH was asked for, and its parent given instead */
};

/* Makes a zeroed or used tree hold just a root with no figures. */
void tree_reset(struct tree *tree);
void tree_free(struct tree *tree);

/* The child with this label, made with no figures if it is new. */
uint32_t tree_child(struct tree *tree, uint32_t parent, label_id label);
/* The same for a child that begins an aside. Its own children are made with tree_child. */
uint32_t tree_aside(struct tree *tree, uint32_t parent, label_id label);
/* A new child with no look-up. Siblings may share a label: queries add them up. */
uint32_t tree_append(struct tree *tree, uint32_t parent, label_id label, bool aside);

/* Adds to a node's own figures. Start from figures_measured, so that unknowns stay marked. */
void tree_add(struct tree *tree, uint32_t node, const struct figures *figures);
/* Counters add up, except that one with a reserved name follows the rule of its metric. */
void tree_add_count(struct tree *tree, uint32_t node, label_id counter, int64_t value);

/*
 * For reports whose rows include their children: turns every node's figures into its own, which
 * may leave them negative. A node with no figures stands for the sum of its children. Calls,
 * counters and peak memory stay as they are, and asides are not taken from their parents.
 */
void tree_subtract_children(struct tree *tree);

/* Adds `tree` to `sum`, merging equal paths, less the labels that `detail` splices out. */
void tree_merge(struct tree *sum, const struct tree *tree, enum pt_detail detail);

#endif
