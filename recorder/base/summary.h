/* A tree in which lists of nodes add up, path by path: for summaries, readings and reports. */
#ifndef WRITE_SUMMARY_H
#define WRITE_SUMMARY_H

#include "common/format/live/live.h"

#define TALLY_MAX_NODES (1u << 18) /* past this, a new path is counted in its parent */

/* A zeroed struct is an empty tally. */
struct tally {
	struct tally_node *nodes;
	struct tally_count *counts;
	uint32_t *buckets;
	uint32_t length, capacity, count_length, count_capacity;
	bool inexact; /* it was full, or memory ran out */
};

/* Says which labels stay. The others are spliced out, and their time goes to their parents. */
struct tally_sieve {
	bool (*keeps)(const struct pt_node *node, const void *context);
	const void *context;
};

extern const struct tally_sieve tally_timers, tally_subjects;

/* `nodes` is a subtree in preorder. Its first node is added to the root. */
void tally_add(struct tally *tally, const struct pt_node *nodes, size_t count,
	       const struct tally_sieve *sieve);
/* False if out of memory. */
bool tally_list(struct tally *tally, struct live_list *list);
void tally_free(struct tally *tally);

#endif
