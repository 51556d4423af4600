/* Turns a thread's tree, as the side file holds it, into the nodes of a chunk. */
#ifndef LIVE_FLATTEN_H
#define LIVE_FLATTEN_H

#include "common/format/live/live.h"
#include "common/format/live/node_list.h"

/* Scratch space, and the scheduler ticks that each timer has had so far. Starts zeroed. */
struct flattener {
	struct flat_node *flats;
	struct live_ticks *timers, all;
	size_t flat_capacity, timer_capacity;
};

/*
 * False if out of memory. Pass `again` if the same figures will be flattened once more, so that
 * their ticks are not remembered twice.
 */
bool flatten_region(struct flattener *flattener, const struct live_header *header,
		    const struct live_region *region, bool again, struct node_list *list);
/* The index in that list of the node that got the figures of the region's `node`. */
uint32_t flatten_position(const struct flattener *flattener, uint32_t node);
void flatten_free(struct flattener *flattener);

#endif
