/* A tree as a list of nodes in preorder, which is how the encoder takes it. */
#ifndef LIVE_NODE_LIST_H
#define LIVE_NODE_LIST_H

#include "common/format/encode.h"

/* A zeroed struct is an empty list. */
struct node_list {
	struct pt_node *nodes; /* in preorder */
	struct pt_count *counts;
	size_t length, capacity, count_capacity;
};

/* False if out of memory. */
bool node_list_reserve(struct node_list *list, size_t nodes, size_t counts);
void node_list_encode(const struct node_list *list, struct pt_buffer *buffer, enum pt_detail detail,
		      uint32_t unit);
void node_list_free(struct node_list *list);

/*
 * Makes an array hold `needed` items of `size` bytes, and zeroes the new ones. Returns the array,
 * which may have moved, or NULL if out of memory.
 */
void *node_list_grow_array(void *array, size_t *capacity, size_t needed, size_t size);

#endif
