#include <stdlib.h>

#include "common/format/live/flatten.h"

/* What is worked out for each node of a region. */
struct flat_node {
	uint32_t host; /* the node that gets its figures: itself, unless it is hidden */
	uint32_t size; /* of its shown subtree */
	uint32_t position, next_child; /* in the list */
	uint32_t timer;		       /* the innermost shown timer on its path */
	uint32_t counts;	       /* how many counter nodes it hosts; then where they go */
	float user_ticks, system_ticks;
};

/* Finds each node's host and the size of each subtree. Returns the number of counter nodes. */
static size_t measure(struct flat_node *flats, const struct live_region *region)
{
	size_t counts = 0;

	flats[0] = (struct flat_node){ .size = 1, .next_child = 1 };
	for (uint32_t i = 1; i < region->count; i++) {
		const struct live_node *node = &region->nodes[i];
		const struct flat_node *parent = &flats[node->parent];
		const enum pt_kind kind = live_kind(node->label);
		const bool shown = kind != PT_COUNTER && !(node->flags & LIVE_HIDDEN);

		flats[i] = (struct flat_node){
			.host = shown ? i : parent->host,
			.size = shown,
			.timer = shown && kind == PT_TIMER ? node->label : parent->timer,
		};
		if (kind == PT_COUNTER) {
			flats[parent->host].counts++;
			counts++;
		}
	}
	for (uint32_t i = region->count - 1; i > 0; i--)
		flats[region->nodes[i].parent].size += flats[i].size;
	return counts;
}

static void add_count(struct pt_node *to, struct pt_count *counts, const struct live_node *node)
{
	const uint32_t counter = node->label & LIVE_ID_MASK;
	uint32_t i = 0;

	while (i < to->count_count && counts[i].counter != counter)
		i++;
	if (i == to->count_count)
		counts[to->count_count++] = (struct pt_count){ .counter = counter };
	counts[i].value = saturating_add(counts[i].value, node->calls);
}

static void add_cost(struct figures *to, const struct live_node *node, float ns_per_cycle)
{
	const int64_t unsettled = (int64_t)((float)(int64_t)node->window * ns_per_cycle);

	to->elapsed += node->elapsed + unsettled;
	to->cpu += node->cpu + unsettled;
	if (node->memory != 0)
		to->memory = saturating_add(to->memory, node->memory);
}

static void lay_out(struct flat_node *flats, const struct live_header *header,
		    const struct live_region *region, struct node_list *list)
{
	struct figures blank = figures_measured(__atomic_load_n(&header->known, __ATOMIC_RELAXED));
	uint32_t counts_used = 0;

	blank.missing |= region->missing;
	for (uint32_t i = 0; i < region->count; i++) {
		const struct live_node *node = &region->nodes[i];
		struct flat_node *host = &flats[flats[i].host];

		if (flats[i].host == i) {
			struct flat_node *parent = &flats[flats[node->parent].host];
			const uint32_t counts = host->counts;

			if (i > 0) {
				host->position = parent->next_child;
				host->next_child = host->position + 1;
				parent->next_child += host->size;
			}
			list->nodes[host->position] = (struct pt_node){
				.depth = i > 0 ? list->nodes[parent->position].depth + 1 : 0,
				.id = node->label & LIVE_ID_MASK,
				.subject = live_kind(node->label) >= PT_FUNCTION,
				.counts = list->counts + counts_used,
				.self = blank,
			};
			list->nodes[host->position].self.calls = node->calls;
			host->counts = counts_used;
			counts_used += counts;
		}
		if (live_kind(node->label) == PT_COUNTER)
			add_count(&list->nodes[host->position], list->counts + host->counts, node);
		add_cost(&list->nodes[host->position].self, node, header->ns_per_cycle);
		host->user_ticks += node->user_ticks;
		host->system_ticks += node->system_ticks;
	}
}

static void add_ticks(struct live_ticks *to, const struct flat_node *flat, double sign)
{
	to->user += sign * flat->user_ticks;
	to->system += sign * flat->system_ticks;
}

/* Adds the ticks of a region to those of their timers, or with `sign` -1 takes them back. */
static void learn_ticks(struct flattener *flattener, uint32_t count, double sign)
{
	for (uint32_t i = 0; i < count; i++) {
		const struct flat_node *flat = &flattener->flats[i];

		if (flat->user_ticks + flat->system_ticks > 0) {
			add_ticks(&flattener->timers[flat->timer], flat, sign);
			add_ticks(&flattener->all, flat, sign);
		}
	}
}

/*
 * The share of a node's CPU time that is system time. It comes from the first of these that has
 * enough ticks: the node, its timer, its thread, the whole process.
 */
static uint8_t system_share(const struct flattener *flattener, const struct flat_node *flat,
			    const struct live_region *region, double enough)
{
	struct live_ticks ticks = { flat->user_ticks, flat->system_ticks };

	if (ticks.user + ticks.system < enough)
		ticks = flattener->timers[flat->timer];
	if (ticks.user + ticks.system < enough)
		ticks = region->ticks;
	if (ticks.user + ticks.system < enough)
		ticks = flattener->all;
	if (!(ticks.system >= 1))
		return 0;
	if (!(ticks.user >= 1))
		return PT_SHARE_WHOLE;
	return (uint8_t)((unsigned)(2 * PT_SHARE_WHOLE * ticks.system /
					    (ticks.user + ticks.system) +
				    1) /
			 2);
}

static void split(const struct flattener *flattener, const struct live_header *header,
		  const struct live_region *region, struct node_list *list)
{
	for (uint32_t i = 0; i < region->count; i++) {
		const struct flat_node *flat = &flattener->flats[i];
		struct figures *self = &list->nodes[flat->position].self;

		if (flat->host != i)
			continue;
		if (!(self->known & HAS_CPU))
			self->cpu = 0;
		if (!(self->known & HAS_SPLIT))
			continue;
		self->system = pt_share_of(
			self->cpu, system_share(flattener, flat, region, header->enough_ticks));
		self->user = self->cpu - self->system;
	}
}

static bool reserve_timers(struct flattener *flattener, uint32_t count)
{
	uint32_t highest = 0;

	for (uint32_t i = 0; i < count; i++)
		if (flattener->flats[i].timer > highest)
			highest = flattener->flats[i].timer;

	struct live_ticks *timers = node_list_grow_array(
		flattener->timers, &flattener->timer_capacity, highest + 1, sizeof(*timers));

	if (timers != NULL)
		flattener->timers = timers;
	return timers != NULL;
}

bool flatten_region(struct flattener *flattener, const struct live_header *header,
		    const struct live_region *region, bool again, struct node_list *list)
{
	struct flat_node *flats = node_list_grow_array(flattener->flats, &flattener->flat_capacity,
						       region->count, sizeof(*flats));

	if (flats == NULL)
		return false;
	flattener->flats = flats;

	const size_t counts = measure(flats, region);

	if (!node_list_reserve(list, flats[0].size, counts) ||
	    !reserve_timers(flattener, region->count))
		return false;
	list->length = flats[0].size;
	lay_out(flats, header, region, list);
	/* Only the root's own wait is dropped, not that of hidden timers merged into it. */
	if (region->guest && list->nodes[0].self.known & HAS_CPU)
		list->nodes[0].self.elapsed -= region->nodes[0].elapsed - region->nodes[0].cpu;
	learn_ticks(flattener, region->count, 1);
	split(flattener, header, region, list);
	if (again)
		learn_ticks(flattener, region->count, -1);
	return true;
}

uint32_t flatten_position(const struct flattener *flattener, uint32_t node)
{
	return flattener->flats[flattener->flats[node].host].position;
}

void flatten_free(struct flattener *flattener)
{
	free(flattener->flats);
	free(flattener->timers);
	*flattener = (struct flattener){ 0 };
}
