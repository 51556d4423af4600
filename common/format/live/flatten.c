/* From a thread's working tree to the nodes of a chunk. */
#include <stdlib.h>
#include <string.h>

#include "common/format/live/live.h"

/* What is worked out for each node of a region. */
struct live_place {
	uint32_t host; /* the node that shows its figures: itself, unless it is hidden */
	uint32_t size; /* of its shown subtree */
	uint32_t position, next_child; /* in the list */
	uint32_t timer;		       /* the innermost shown timer on its path */
	uint32_t counts;	       /* how many counter nodes it hosts; then where they go */
	float user_ticks, system_ticks;
};

/* Returns the array, moved if need be, or NULL. New room is zeroed. */
static void *grow(void *array, size_t *capacity, size_t needed, size_t size)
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

bool live_list_reserve(struct live_list *list, size_t nodes, size_t counts)
{
	void *grown = grow(list->nodes, &list->capacity, nodes, sizeof(*list->nodes));

	if (grown == NULL)
		return false;
	list->nodes = grown;
	grown = grow(list->counts, &list->count_capacity, counts, sizeof(*list->counts));
	if (grown != NULL)
		list->counts = grown;
	return grown != NULL;
}

void live_list_encode(const struct live_list *list, struct pt_buffer *buffer, enum pt_detail detail,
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

void live_list_free(struct live_list *list)
{
	free(list->nodes);
	free(list->counts);
	*list = (struct live_list){ 0 };
}

/* Finds each node's host and the size of each subtree. Returns the number of counter nodes. */
static size_t measure(struct live_place *places, const struct live_region *region)
{
	size_t counts = 0;

	places[0] = (struct live_place){ .size = 1, .next_child = 1 };
	for (uint32_t i = 1; i < region->count; i++) {
		const struct live_node *node = &region->nodes[i];
		const struct live_place *parent = &places[node->parent];
		const enum pt_kind kind = live_kind(node->label);
		const bool shown = kind != PT_COUNTER && !(node->flags & LIVE_HIDDEN);

		places[i] = (struct live_place){
			.host = shown ? i : parent->host,
			.size = shown,
			.timer = shown && kind == PT_TIMER ? node->label : parent->timer,
		};
		if (kind == PT_COUNTER) {
			places[parent->host].counts++;
			counts++;
		}
	}
	for (uint32_t i = region->count - 1; i > 0; i--)
		places[region->nodes[i].parent].size += places[i].size;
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

static void lay_out(struct live_place *places, const struct live_header *header,
		    const struct live_region *region, struct live_list *list)
{
	struct figures blank = figures_measured(__atomic_load_n(&header->known, __ATOMIC_RELAXED));
	uint32_t counts_used = 0;

	blank.missing |= region->missing;
	for (uint32_t i = 0; i < region->count; i++) {
		const struct live_node *node = &region->nodes[i];
		struct live_place *host = &places[places[i].host];

		if (places[i].host == i) {
			struct live_place *parent = &places[places[node->parent].host];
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

static void add_ticks(struct live_ticks *to, const struct live_place *place, double sign)
{
	to->user += sign * place->user_ticks;
	to->system += sign * place->system_ticks;
}

/* Adds the ticks of a region to those of their timers, or with `sign` -1 takes them back. */
static void learn_ticks(struct live_flattener *flattener, uint32_t count, double sign)
{
	for (uint32_t i = 0; i < count; i++) {
		const struct live_place *place = &flattener->places[i];

		if (place->user_ticks + place->system_ticks > 0) {
			add_ticks(&flattener->timers[place->timer], place, sign);
			add_ticks(&flattener->all, place, sign);
		}
	}
}

/* The system's share of a node's CPU time: by its own ticks, its timer's, its thread's or all. */
static uint8_t system_share(const struct live_flattener *flattener, const struct live_place *place,
			    const struct live_region *region, double enough)
{
	struct live_ticks ticks = { place->user_ticks, place->system_ticks };

	if (ticks.user + ticks.system < enough)
		ticks = flattener->timers[place->timer];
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

static void split(const struct live_flattener *flattener, const struct live_header *header,
		  const struct live_region *region, struct live_list *list)
{
	for (uint32_t i = 0; i < region->count; i++) {
		const struct live_place *place = &flattener->places[i];
		struct figures *self = &list->nodes[place->position].self;

		if (place->host != i)
			continue;
		if (!(self->known & HAS_CPU))
			self->cpu = 0;
		if (!(self->known & HAS_SPLIT))
			continue;
		self->system = pt_share_of(
			self->cpu, system_share(flattener, place, region, header->enough_ticks));
		self->user = self->cpu - self->system;
	}
}

static bool reserve_timers(struct live_flattener *flattener, uint32_t count)
{
	uint32_t highest = 0;

	for (uint32_t i = 0; i < count; i++)
		if (flattener->places[i].timer > highest)
			highest = flattener->places[i].timer;

	struct live_ticks *timers =
		grow(flattener->timers, &flattener->timer_capacity, highest + 1, sizeof(*timers));

	if (timers != NULL)
		flattener->timers = timers;
	return timers != NULL;
}

bool live_flatten(struct live_flattener *flattener, const struct live_header *header,
		  const struct live_region *region, bool again, struct live_list *list)
{
	struct live_place *places =
		grow(flattener->places, &flattener->place_capacity, region->count, sizeof(*places));

	if (places == NULL)
		return false;
	flattener->places = places;

	const size_t counts = measure(places, region);

	if (!live_list_reserve(list, places[0].size, counts) ||
	    !reserve_timers(flattener, region->count))
		return false;
	list->length = places[0].size;
	lay_out(places, header, region, list);
	if (region->guest &&
	    list->nodes[0].self.known & HAS_CPU) /* hidden timers keep their waits */
		list->nodes[0].self.elapsed -= region->nodes[0].elapsed - region->nodes[0].cpu;
	learn_ticks(flattener, region->count, 1);
	split(flattener, header, region, list);
	if (again)
		learn_ticks(flattener, region->count, -1);
	return true;
}

uint32_t live_position(const struct live_flattener *flattener, uint32_t node)
{
	return flattener->places[flattener->places[node].host].position;
}

void live_flattener_free(struct live_flattener *flattener)
{
	free(flattener->places);
	free(flattener->timers);
	*flattener = (struct live_flattener){ 0 };
}

static void put_names(const struct live_header *header, struct pt_names *names, bool subjects)
{
	for (uint32_t at = 0; at < header->names_length;) {
		const char *group = header->names + at + sizeof(uint32_t);
		const char *name = group + strlen(group) + 1;
		uint32_t label;

		memcpy(&label, header->names + at, sizeof(label));
		if ((live_kind(label) >= PT_FUNCTION) == subjects)
			pt_names_put(names, live_kind(label), label & LIVE_ID_MASK, group, name);
		at = (uint32_t)(name + strlen(name) + 1 - header->names);
	}
}

void live_put_names(const struct live_header *header, struct pt_buffer *buffer)
{
	struct pt_names names = { .buffer = buffer };

	put_names(header, &names, false);
	put_names(header, &names, true);
	pt_names_end(&names);
}
