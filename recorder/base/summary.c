#include "recorder/base/summary.h"

#include <stdlib.h>

#include "recorder/base/loss.h"

/* Index 0 is the root, so it also stands for "none" in links. */
struct summary_node {
	uint32_t id, parent, next_in_bucket;
	uint32_t first_count;	   /* counted from 1 */
	uint32_t size, next_child; /* for summary_list */
	uint32_t
		opened_at; /* for summary_add: the depth in the list at which it was last entered */
	bool subject;
	struct figures self;
};

struct summary_count {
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

const struct summary_selector summary_timers = { is_timer, NULL },
			      summary_subjects = { is_subject, NULL };

static uint32_t *bucket_of(const struct summary *summary, uint32_t parent, uint32_t id)
{
	return &summary->buckets[(parent * 40503u + id) & (summary->capacity - 1)];
}

static void link_node(struct summary *summary, uint32_t index)
{
	struct summary_node *node = &summary->nodes[index];
	uint32_t *bucket = bucket_of(summary, node->parent, node->id);

	node->next_in_bucket = *bucket;
	*bucket = index;
}

static void run_out_of_memory(struct summary *summary)
{
	if (!summary->inexact)
		loss_count(LOSS_NO_MEMORY, 1);
	summary->inexact = true;
}

static bool make_room(struct summary *summary)
{
	if (summary->length < summary->capacity)
		return true;
	summary->inexact |= summary->capacity == SUMMARY_MAX_NODES;
	if (summary->inexact)
		return false;

	const uint32_t capacity = summary->capacity > 0 ? summary->capacity * 2 : 32;
	struct summary_node *nodes = realloc(summary->nodes, capacity * sizeof(*nodes));
	uint32_t *buckets = nodes != NULL ? calloc(capacity, sizeof(*buckets)) : NULL;

	if (nodes != NULL)
		summary->nodes = nodes;
	if (buckets == NULL) {
		run_out_of_memory(summary);
		return false;
	}
	free(summary->buckets);
	summary->buckets = buckets;
	summary->capacity = capacity;
	for (uint32_t i = 1; i < summary->length; i++)
		link_node(summary, i);
	return true;
}

static bool make_root(struct summary *summary)
{
	if (summary->length == 0 && make_room(summary))
		summary->nodes[summary->length++] = (struct summary_node){ 0 };
	return summary->length > 0;
}

/* 0 if there is no room. */
static uint32_t child_of(struct summary *summary, uint32_t parent, const struct pt_node *label)
{
	for (uint32_t i = *bucket_of(summary, parent, label->id); i != 0;
	     i = summary->nodes[i].next_in_bucket)
		if (summary->nodes[i].parent == parent && summary->nodes[i].id == label->id)
			return i;
	if (!make_room(summary))
		return 0;
	summary->nodes[summary->length] = (struct summary_node){ .id = label->id,
								 .subject = label->subject,
								 .parent = parent };
	link_node(summary, summary->length);
	return summary->length++;
}

static void add_count(struct summary *summary, struct summary_node *node, struct pt_count count)
{
	for (uint32_t i = node->first_count; i != 0; i = summary->counts[i - 1].next) {
		struct pt_count *sum = &summary->counts[i - 1].count;

		if (sum->counter == count.counter) {
			sum->value = saturating_add(sum->value, count.value);
			return;
		}
	}
	if (summary->count_length == summary->count_capacity) {
		const uint32_t capacity = summary->count_capacity * 2 + 16;
		struct summary_count *counts = realloc(summary->counts, capacity * sizeof(*counts));

		if (counts == NULL) {
			run_out_of_memory(summary);
			return;
		}
		summary->counts = counts;
		summary->count_capacity = capacity;
	}
	summary->counts[summary->count_length++] =
		(struct summary_count){ count, node->first_count };
	node->first_count = summary->count_length;
}

void summary_add(struct summary *summary, const struct pt_node *nodes, size_t count,
		 const struct summary_selector *selector)
{
	uint32_t at = 0;

	if (count == 0 || !make_root(summary))
		return;
	for (const struct pt_node *node = nodes; node < nodes + count; node++) {
		while (at != 0 && summary->nodes[at].opened_at >= node->depth)
			at = summary->nodes[at].parent;

		const uint32_t child = node > nodes && selector->keeps(node, selector->context)
					       ? child_of(summary, at, node)
					       : 0;

		if (child != 0) {
			at = child;
			summary->nodes[at].opened_at = node->depth;
		}
		if (child != 0 || node == nodes)
			figures_add_calls(&summary->nodes[at].self, &node->self);
		figures_add_cost(&summary->nodes[at].self, &node->self);
		for (uint32_t i = 0; i < node->count_count; i++)
			add_count(summary, &summary->nodes[at], node->counts[i]);
	}
}

static uint32_t list_counts(const struct summary *summary, const struct summary_node *node,
			    struct pt_count *counts)
{
	uint32_t length = 0;

	for (uint32_t i = node->first_count; i != 0; i = summary->counts[i - 1].next)
		counts[length++] = summary->counts[i - 1].count;
	return length;
}

bool summary_list(struct summary *summary, struct node_list *list)
{
	list->length = 0;
	if (!node_list_reserve(list, summary->length, summary->count_length)) {
		loss_count(LOSS_NO_MEMORY, 1);
		return false;
	}
	for (uint32_t i = 0; i < summary->length; i++)
		summary->nodes[i].size = 1;
	for (uint32_t i = summary->length; i-- > 1;)
		summary->nodes[summary->nodes[i].parent].size += summary->nodes[i].size;

	struct pt_count *counts = list->counts;

	for (uint32_t i = 0; i < summary->length; i++) {
		struct summary_node *node = &summary->nodes[i],
				    *parent = &summary->nodes[node->parent];
		const uint32_t position = i > 0 ? parent->next_child : 0;

		parent->next_child = position + node->size;
		node->next_child = position + 1;
		node->opened_at = i > 0 ? parent->opened_at + 1 : 0;
		list->nodes[position] = (struct pt_node){
			.depth = node->opened_at,
			.id = node->id,
			.subject = node->subject,
			.count_count = list_counts(summary, node, counts),
			.counts = counts,
			.self = node->self,
		};
		counts += list->nodes[position].count_count;
	}
	list->length = summary->length;
	return true;
}

void summary_free(struct summary *summary)
{
	free(summary->nodes);
	free(summary->counts);
	free(summary->buckets);
	*summary = (struct summary){ 0 };
}
