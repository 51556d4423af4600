#include "common/format/live/node_list.h"

#include <stdlib.h>
#include <string.h>

void *node_list_grow_array(void *array, size_t *capacity, size_t needed, size_t size)
{
	if (array != NULL && needed <= *capacity)
		return array;

	const size_t wanted = needed + needed / 2 + 1;
	char *grown = realloc(array, wanted * size);

	if (grown != NULL) {
		memset(grown + *capacity * size, 0, (wanted - *capacity) * size);
		*capacity = wanted;
	}
	return grown;
}

bool node_list_reserve(struct node_list *list, size_t nodes, size_t counts)
{
	void *grown =
		node_list_grow_array(list->nodes, &list->capacity, nodes, sizeof(*list->nodes));

	if (grown == NULL)
		return false;
	list->nodes = grown;
	grown = node_list_grow_array(list->counts, &list->count_capacity, counts,
				     sizeof(*list->counts));
	if (grown != NULL)
		list->counts = grown;
	return grown != NULL;
}

void node_list_encode(const struct node_list *list, struct pt_buffer *buffer, enum pt_detail detail,
		      uint32_t unit)
{
	/* Not on the stack: the host's threads may have small ones. */
	struct pt_nodes *chunk = malloc(sizeof(*chunk));

	if (chunk == NULL) {
		buffer->failed = true;
		return;
	}
	pt_nodes_begin(chunk, buffer, detail, unit, 1);
	for (size_t i = 0; i < list->length; i++)
		pt_nodes_put(chunk, &list->nodes[i]);
	pt_nodes_end(chunk);
	free(chunk);
}

void node_list_free(struct node_list *list)
{
	free(list->nodes);
	free(list->counts);
	*list = (struct node_list){ 0 };
}
