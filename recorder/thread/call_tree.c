#include "recorder/thread/call_tree.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/base/filter.h"
#include "recorder/base/loss.h"
#include "recorder/write/side_file.h"
#include "recorder/write/timer_names.h"

#define FIRST_CAPACITY 256
#define SMALL_CAPACITY 2048
#define USUAL_CAPACITY 8192
#define SMALL_FILLS 8
#define PATH_SIZE 4096 /* a filter sees the end of a longer path */

_Static_assert(2 * PTREC_MAX_DEPTH + 3 <= LIVE_MAX_NODES, "room to stop the outermost timer");

static bool passes_filter(const struct thread *thread, const struct live_node *node)
{
	const struct timer_name *last = timer_names_get(node->label);
	char *full_name = thread->filter_text, *const room = full_name + PATH_SIZE;
	char *path = room + PATH_SIZE - 1;

	snprintf(full_name, PATH_SIZE, "%s/%s", last->group, last->name);
	*path = '\0';
	for (const struct live_node *at = node; at->depth > 0 && path > room;
	     at = &thread->region->nodes[at->parent]) {
		if (live_kind(at->label) != PT_TIMER)
			continue;
		if (at != node)
			*--path = '.';

		const char *name = timer_names_get(at->label)->name;
		const size_t length = strlen(name), left = (size_t)(path - room);
		const size_t kept = length < left ? length : left;

		path -= kept;
		memcpy(path, name + length - kept, kept);
	}
	return filter_keeps(the_recording.options.filter, path, full_name);
}

static uint32_t flags_for(const struct thread *thread, const struct live_node *node)
{
	const uint32_t inherited =
		thread->region->nodes[node->parent].flags & ~(uint32_t)LIVE_HIDDEN;
	const enum pt_kind kind = live_kind(node->label);

	if (kind == PT_FUNCTION)
		return LIVE_IN_FUNCTION | (node->label & LIVE_UNFOCUSED ? LIVE_MUTED : 0);
	if (inherited & LIVE_MUTED ||
	    (thread->filter_text != NULL && kind == PT_TIMER && !passes_filter(thread, node)))
		return inherited | LIVE_HIDDEN;
	return inherited;
}

static void link_node(struct thread *thread, uint32_t index)
{
	struct live_node *node = &thread->region->nodes[index];
	uint16_t *bucket = call_tree_bucket(thread, node->parent, node->label);

	node->next_in_bucket = *bucket;
	*bucket = (uint16_t)index;
}

/* 0 if there is no room. */
static uint32_t child_of(struct thread *thread, uint32_t parent, uint32_t label)
{
	struct live_region *region = thread->region;
	const uint32_t found = call_tree_find(thread, parent, label), index = region->count;

	if (found != 0)
		return found;
	if (index == thread->capacity) {
		loss_count(LOSS_NO_MEMORY, 1);
		return 0;
	}
	region->nodes[index] = (struct live_node){
		.label = label,
		.parent = (uint16_t)parent,
		.depth = (uint16_t)(region->nodes[parent].depth + 1),
	};
	region->nodes[index].flags = flags_for(thread, &region->nodes[index]);
	link_node(thread, index);
	PUBLISH(region->count, index + 1);
	return index;
}

struct live_node *call_tree_child(struct thread *thread, uint32_t label)
{
	const uint32_t index = child_of(thread, thread->region->current, label);

	return index != 0 ? &thread->region->nodes[index] : NULL;
}

void call_tree_skip(struct thread *thread, uint32_t label)
{
	struct skipped_starts *skipped = &thread->skipped;
	uint32_t i = 0;

	label &= live_kind(label) == PT_TIMER ? LIVE_ID_MASK : LIVE_KIND_MASK;
	while (i < skipped->length && skipped->labels[i].label != label)
		i++;
	if (i == SKIPPED_LABELS) {
		skipped->labels[--i].label = 0;
	} else if (i == skipped->length) {
		skipped->labels[skipped->length++].label = label;
		skipped->labels[i].count = 0;
	}
	skipped->labels[i].count++;
	if (skipped->count++ == 0)
		atomic_fetch_or(&thread->detours, DETOUR_SKIPPING);
}

static void forget_skipped(struct thread *thread, uint32_t index, uint64_t count)
{
	struct skipped_starts *skipped = &thread->skipped;

	skipped->count -= count;
	skipped->labels[index].count -= count;
	while (skipped->length > 0 && skipped->labels[skipped->length - 1].count == 0)
		skipped->length--;
	if (skipped->count == 0)
		atomic_fetch_and(&thread->detours, ~(unsigned)DETOUR_SKIPPING);
}

static bool remove_skipped(struct thread *thread, uint32_t bits)
{
	const uint32_t label = live_kind(bits) == PT_TIMER ? bits : bits & LIVE_KIND_MASK;

	for (uint32_t i = 0; i < thread->skipped.length; i++) {
		const uint32_t its = thread->skipped.labels[i].label;

		if (thread->skipped.labels[i].count > 0 && (its == label || its == 0)) {
			forget_skipped(thread, i, 1);
			return true;
		}
	}
	return false;
}

void call_tree_push(struct thread *thread, uint32_t label, int calls)
{
	struct live_region *region = thread->region;
	uint32_t index = 0;

	if (UNLIKELY(call_tree_top(thread)->depth >= PTREC_MAX_DEPTH))
		loss_count(LOSS_TOO_DEEP, 1);
	else
		index = child_of(thread, region->current, label);
	if (UNLIKELY(index == 0)) {
		call_tree_skip(thread, label);
		return;
	}
	region->nodes[index].calls += calls;
	region->current = index;
}

void call_tree_relabel_top(struct thread *thread, uint32_t label)
{
	struct live_region *region = thread->region;
	struct live_node *node = call_tree_top(thread);
	const bool newest = region->current == region->count - 1;
	const int calls = node->calls > 0; /* none if another thread has flushed this one since */

	node->calls -= calls;
	region->current = node->parent;
	/* An empty node would still show as a row. The newest is the first in its bucket. */
	if (newest && node->calls == 0 && node->next_touched == 0 && node->elapsed == 0 &&
	    node->memory == 0) {
		*call_tree_bucket(thread, node->parent, node->label) = node->next_in_bucket;
		PUBLISH(region->count, region->count - 1);
	}
	call_tree_push(thread, label, calls);
}

/* The indexes of the open nodes below `outer`, outermost first, in the thread's scratch space. */
static const uint16_t *open_path(const struct thread *thread, const struct live_node *outer)
{
	const struct live_node *nodes = thread->region->nodes;
	uint16_t *path = thread->buckets + thread->bucket_mask + 1;

	for (uint32_t at = thread->region->current; &nodes[at] != outer; at = nodes[at].parent)
		path[nodes[at].depth - outer->depth - 1] = (uint16_t)at;
	return path;
}

/* What ran inside `node` goes on under its parent, with no new call counted. */
static void splice_out(struct thread *thread, const struct live_node *node)
{
	const uint32_t inner = (uint32_t)(call_tree_top(thread)->depth - node->depth);
	const uint16_t *path = open_path(thread, node);
	uint32_t at = node->parent;

	for (uint32_t i = 0; i < inner; i++) {
		const uint32_t label = thread->region->nodes[path[i]].label;
		const uint32_t child = child_of(thread, at, label);

		if (child != 0)
			at = child;
		else
			call_tree_skip(thread, label);
	}
	thread->region->current = at;
}

bool call_tree_remove(struct thread *thread, uint32_t mask, uint32_t bits)
{
	const struct live_node *node = call_tree_top(thread);

	if (UNLIKELY(thread->skipped.count > 0) && remove_skipped(thread, bits))
		return true;
	while (node->depth > 0 && (node->label & mask) != bits)
		node = &thread->region->nodes[node->parent];
	if (node->depth == 0)
		return false;
	if (node == call_tree_top(thread))
		thread->region->current = node->parent;
	else
		splice_out(thread, node);
	return true;
}

uint64_t call_tree_depth(const struct thread *thread)
{
	return call_tree_top(thread)->depth + thread->skipped.count;
}

void call_tree_unwind(struct thread *thread, uint64_t depth)
{
	while (thread->skipped.count > 0 && call_tree_depth(thread) > depth) {
		const uint32_t last = thread->skipped.length - 1;
		const uint64_t count = thread->skipped.labels[last].count;
		const uint64_t excess = call_tree_depth(thread) - depth;

		forget_skipped(thread, last, count < excess ? count : excess);
	}
	while (call_tree_top(thread)->depth > depth)
		thread->region->current = call_tree_top(thread)->parent;
}

void call_tree_reset(struct thread *thread)
{
	struct live_region *region = thread->region;
	const uint32_t depth = call_tree_top(thread)->depth;
	const uint16_t *path = open_path(thread, region->nodes);

	PUBLISH(the_recording.header->resets, the_recording.header->resets + 1);
	for (uint32_t i = 1; i < region->count; i++)
		*call_tree_bucket(thread, region->nodes[i].parent, region->nodes[i].label) = 0;
	region->current = 0;
	PUBLISH(region->count, 1);
	KEEP_ORDER();
	region->nodes[0] = (struct live_node){ 0 };
	/* A node never moves up, so none is overwritten before its turn. */
	for (uint32_t i = 1; i <= depth; i++) {
		const struct live_node old = region->nodes[path[i - 1]];

		region->nodes[i] = (struct live_node){ .label = old.label,
						       .parent = (uint16_t)(i - 1),
						       .depth = (uint16_t)i,
						       .flags = old.flags };
		link_node(thread, i);
	}
	region->missing = 0;
	PUBLISH(region->count, depth + 1);
	PUBLISH(region->current, depth);
	PUBLISH(region->spent_at, 0);
}

static void move_to(struct thread *thread, struct live_region *region)
{
	struct live_region *old = thread->region;
	const uint32_t size = region->size, count = old != NULL ? old->count : 1;

	memset(region->nodes, 0, sizeof(region->nodes[0]));
	*region = (struct live_region){ .size = size };
	if (old != NULL) {
		struct live_region copy = *old;

		copy.size = size;
		copy.count = 0;
		*region = copy;
		memcpy(region->nodes, old->nodes, count * sizeof(old->nodes[0]));
		side_file_give_back(old);
	}
	thread->region = region;
	for (uint32_t i = 1; i < count; i++)
		link_node(thread, i);
	PUBLISH(region->count, count);
}

/* A page of the side file costs more than flushing its nodes, so a short unit stays small. */
bool call_tree_is_outgrown(struct thread *thread)
{
	return thread->capacity < FIRST_CAPACITY ||
	       (thread->capacity < SMALL_CAPACITY && ++thread->fills > SMALL_FILLS);
}

bool call_tree_grow(struct thread *thread)
{
	const uint32_t slots = thread->region == NULL		   ? FIRST_CAPACITY
			       : thread->capacity < FIRST_CAPACITY ? SMALL_CAPACITY
			       : thread->capacity < SMALL_CAPACITY ? USUAL_CAPACITY
								   : LIVE_MAX_NODES;

	if (the_recording.options.filter != NULL && thread->filter_text == NULL &&
	    (thread->filter_text = malloc(2 * PATH_SIZE)) == NULL)
		return false;

	/* Twice as many buckets as nodes, and then room for open_path. */
	uint16_t *buckets = calloc(3 * (size_t)slots, sizeof(*buckets));
	struct live_region *region =
		buckets ? side_file_take(slots * sizeof(struct live_node), &thread->in_side_file)
			: NULL;

	if (region == NULL) {
		free(buckets);
		return false;
	}
	free(thread->buckets);
	thread->buckets = buckets;
	thread->bucket_mask = 2 * slots - 1;
	thread->capacity =
		slots - (uint32_t)(sizeof(struct live_region) / sizeof(struct live_node));
	move_to(thread, region);
	return true;
}

void call_tree_free(struct thread *thread)
{
	if (thread->region != NULL)
		side_file_give_back(thread->region);
	free(thread->buckets);
	free(thread->filter_text);
	thread->region = NULL;
	thread->buckets = NULL;
	thread->filter_text = NULL;
	thread->skipped.count = thread->skipped.length = 0;
}
