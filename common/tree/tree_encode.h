#ifndef TREE_TREE_ENCODE_H
#define TREE_TREE_ENCODE_H

#include "common/format/encode.h"
#include "common/tree/tree.h"

struct tree_encoding {
	struct pt_buffer *buffer;
	enum pt_detail detail;
	uint32_t unit;
	uint32_t (*id_of)(void *context, label_id label); /* in the stream */
	void *context;
};

/* Adds the tree to the buffer as chunks of nodes, and returns how many it took. */
uint32_t tree_encode(const struct tree *tree, const struct tree_encoding *encoding);

#endif
