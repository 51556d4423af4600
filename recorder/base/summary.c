#include "recorder/base/summary.h"

#include <stdlib.h>

#include "recorder/base/loss.h"

/* Index 0 is the root, so it also stands for "none" in links. */
struct tally_node {
	uint32_t id, parent, next_in_bucket;
	uint32_t first_count;	   /* counted from 1 */
	uint32_t size, next_child; /* for tally_list */
	uint32_t opened_at; /* for tally_add: the depth in the list at which it was last entered */
	bool subject;
	struct figures self;
};

struct tally_count {
	struct pt_count count;
	uint32_t next;
};

static bool is_timer(const struct pt_node *node, const void *context)
{
	(void)context;
	return !node->subject;
}

static bool is_subject(const struct pt_node *node, const void *context)
{
	return !is_timer(node, context);
}

const struct tally_sieve tally_timers = { is_timer, NULL }, tally_subjects = { is_subject, NULL };

static uint32_t *bucket_of(const struct tally *tally, uint32_t parent, uint32_t id)
{
	return &tally->buckets[(parent * 40503u + id) & (tally->capacity - 1)];
}

static void link_node(struct tally *tally, uint32_t index)
{
	struct tally_node *node = &tally->nodes[index];
	uint32_t *bucket = bucket_of(tally, node->parent, node->id);

	node->next_in_bucket = *bucket;
	*bucket = index;
}

static void run_out_of_memory(struct tally *tally)
{
	if (!tally->inexact)
		loss_count(LOSS_NO_MEMORY, 1);
	tally->inexact = true;
}

static bool make_room(struct tally *tally)
{
	if (tally->length < tally->capacity)
		return true;
	tally->inexact |= tally->capacity == TALLY_MAX_NODES;
	if (tally->inexact)
		return false;

	const uint32_t capacity = tally->capacity > 0 ? tally->capacity * 2 : 32;
	struct tally_node *nodes = realloc(tally->nodes, capacity * sizeof(*nodes));
	uint32_t *buckets = nodes != NULL ? calloc(capacity, sizeof(*buckets)) : NULL;

	if (nodes != NULL)
		tally->nodes = nodes;
	if (buckets == NULL) {
		run_out_of_memory(tally);
		return false;
	}
	free(tally->buckets);
	tally->buckets = buckets;
	tally->capacity = capacity;
	for (uint32_t i = 1; i < tally->length; i++)
		link_node(tally, i);
	return true;
}

static bool make_root(struct tally *tally)
{
	if (tally->length == 0 && make_room(tally))
		tally->nodes[tally->length++] = (struct tally_node){ 0 };
	return tally->length > 0;
}

/* 0 if there is no room. */
static uint32_t child_of(struct tally *tally, uint32_t parent, const struct pt_node *label)
{
	for (uint32_t i = *bucket_of(tally, parent, label->id); i != 0;
	     i = tally->nodes[i].next_in_bucket)
		if (tally->nodes[i].parent == parent && tally->nodes[i].id == label->id)
			return i;
	if (!make_room(tally))
		return 0;
	tally->nodes[tally->length] =
		(struct tally_node){ .id = label->id, .subject = label->subject, .parent = parent };
	link_node(tally, tally->length);
	return tally->length++;
}

static void add_count(struct tally *tally, struct tally_node *node, struct pt_count count)
{
	for (uint32_t i = node->first_count; i != 0; i = tally->counts[i - 1].next) {
		struct pt_count *sum = &tally->counts[i - 1].count;

		if (sum->counter == count.counter) {
			sum->value = saturating_add(sum->value, count.value);
			return;
		}
	}
	if (tally->count_length == tally->count_capacity) {
		const uint32_t capacity = tally->count_capacity * 2 + 16;
		struct tally_count *counts = realloc(tally->counts, capacity * sizeof(*counts));

		if (counts == NULL) {
			run_out_of_memory(tally);
			return;
		}
		tally->counts = counts;
		tally->count_capacity = capacity;
	}
	tally->counts[tally->count_length++] = (struct tally_count){ count, node->first_count };
	node->first_count = tally->count_length;
}

void tally_add(struct tally *tally, const struct pt_node *nodes, size_t count,
	       const struct tally_sieve *sieve)
{
	uint32_t at = 0;

	if (count == 0 || !make_root(tally))
		return;
	for (const struct pt_node *node = nodes; node < nodes + count; node++) {
		while (at != 0 && tally->nodes[at].opened_at >= node->depth)
			at = tally->nodes[at].parent;

		const uint32_t child = node > nodes && sieve->keeps(node, sieve->context)
					       ? child_of(tally, at, node)
					       : 0;

		if (child != 0) {
			at = child;
			tally->nodes[at].opened_at = node->depth;
		}
		if (child != 0 || node == nodes)
			figures_add_calls(&tally->nodes[at].self, &node->self);
		figures_add_cost(&tally->nodes[at].self, &node->self);
		for (uint32_t i = 0; i < node->count_count; i++)
			add_count(tally, &tally->nodes[at], node->counts[i]);
	}
}

static uint32_t list_counts(const struct tally *tally, const struct tally_node *node,
			    struct pt_count *counts)
{
	uint32_t length = 0;

	for (uint32_t i = node->first_count; i != 0; i = tally->counts[i - 1].next)
		counts[length++] = tally->counts[i - 1].count;
	return length;
}

bool tally_list(struct tally *tally, struct live_list *list)
{
	list->length = 0;
	if (!live_list_reserve(list, tally->length, tally->count_length)) {
		loss_count(LOSS_NO_MEMORY, 1);
		return false;
	}
	for (uint32_t i = 0; i < tally->length; i++)
		tally->nodes[i].size = 1;
	for (uint32_t i = tally->length; i-- > 1;)
		tally->nodes[tally->nodes[i].parent].size += tally->nodes[i].size;

	struct pt_count *counts = list->counts;

	for (uint32_t i = 0; i < tally->length; i++) {
		struct tally_node *node = &tally->nodes[i], *parent = &tally->nodes[node->parent];
		const uint32_t position = i > 0 ? parent->next_child : 0;

		parent->next_child = position + node->size;
		node->next_child = position + 1;
		node->opened_at = i > 0 ? parent->opened_at + 1 : 0;
		list->nodes[position] = (struct pt_node){
			.depth = node->opened_at,
			.id = node->id,
			.subject = node->subject,
			.count_count = list_counts(tally, node, counts),
			.counts = counts,
			.self = node->self,
		};
		counts += list->nodes[position].count_count;
	}
	list->length = tally->length;
	return true;
}

void tally_free(struct tally *tally)
{
	free(tally->nodes);
	free(tally->counts);
	free(tally->buckets);
	*tally = (struct tally){ 0 };
}
