/* A thread's tree, and the path through it that is open. No clock is read here. */
#ifndef THREAD_CALL_TREE_H
#define THREAD_CALL_TREE_H

#include "recorder/base/state.h"

static inline struct live_node *call_tree_top(const struct thread *thread)
{
	return &thread->region->nodes[thread->region->current];
}

static inline uint16_t *call_tree_bucket(const struct thread *thread, uint32_t parent,
					 uint32_t label)
{
	/* Timers are numbered in a row, so the children of one parent never collide. */
	return &thread->buckets[(parent * 40503u + label) & thread->bucket_mask];
}

/* 0 if there is no such child. */
static inline uint32_t call_tree_find(const struct thread *thread, uint32_t parent, uint32_t label)
{
	const struct live_node *nodes = thread->region->nodes;
	uint32_t index = *call_tree_bucket(thread, parent, label);

	while (UNLIKELY(nodes[index].label != label || nodes[index].parent != parent) && index != 0)
		index = nodes[index].next_in_bucket;
	return index;
}

/* Is there room for `spare` nodes and any one call, even a stop of the outermost timer? */
static inline bool call_tree_has_room(const struct thread *thread, uint32_t spare)
{
	return thread->region->count + call_tree_top(thread)->depth + 2u + spare <=
	       thread->capacity;
}

/* The top's child, made if it is new. NULL, and counted, if that cannot be done. */
struct live_node *call_tree_child(struct thread *thread, uint32_t label);
void call_tree_push(struct thread *thread, uint32_t label, int calls);
/* Moves the call that has just been pushed to another label. */
void call_tree_relabel_top(struct thread *thread, uint32_t label);
/* Notes a start that cannot be recorded, so that its stop is passed over too. */
void call_tree_skip(struct thread *thread, uint32_t label);
/* Closes the innermost node whose label has these bits under `mask`. False if none is open. */
bool call_tree_remove(struct thread *thread, uint32_t mask, uint32_t bits);
/* Closes the innermost nodes until `depth` are left. */
void call_tree_unwind(struct thread *thread, uint64_t depth);
uint64_t call_tree_depth(const struct thread *thread);

/* Drops all figures, and all nodes but the open ones. With the lock held, like the next two. */
void call_tree_reset(struct thread *thread);
/* Gives the thread a first region, or moves a tree just reset to a larger one. */
bool call_tree_grow(struct thread *thread);
/* Called when a tree that was nearly full has been flushed early. Should it grow? */
bool call_tree_is_outgrown(struct thread *thread);
void call_tree_free(struct thread *thread);

#endif
