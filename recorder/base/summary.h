/* Adds up trees path by path, keeping only some labels. Also used for readings and reports. */
#ifndef RECORDER_BASE_SUMMARY_H
#define RECORDER_BASE_SUMMARY_H

#include "common/format/live/node_list.h"

#define SUMMARY_MAX_NODES (1u << 18) /* past this, a new path is counted in its parent */

/* A zeroed struct is an empty summary. */
struct summary {
	struct summary_node *nodes;
	struct summary_count *counts;
	uint32_t *buckets;
	uint32_t length, capacity, count_length, count_capacity;
	bool inexact; /* it was full, or memory ran out */
};

/* Says which labels stay. The others are spliced out, and their time goes to their parents. */
struct summary_selector {
	bool (*keeps)(const struct pt_node *node, const void *context);
	const void *context;
};

extern const struct summary_selector summary_timers, summary_subjects;

/* `nodes` is a subtree in preorder. Its first node is added to the root. */
void summary_add(struct summary *summary, const struct pt_node *nodes, size_t count,
		 const struct summary_selector *selector);
/* False if out of memory. */
bool summary_list(struct summary *summary, struct node_list *list);
void summary_free(struct summary *summary);

#endif
