/* The writer may be changing the file meanwhile, and it may be damaged, so all of it is checked. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/format/live/flatten.h"
#include "common/format/live/live_tail.h"

#define ATTEMPTS 200
#define LONG_SLICE_NS 100000000	      /* a slice that has run this long is shown as it grows */
#define MAX_FIGURE (INT64_C(1) << 47) /* per node: 39 hours in one slice */

struct snapshot {
	int side;
	int64_t now_ns; /* -1 if the writer is dead */
	struct live_header header;
	struct flattener flattener;
	struct node_list list;
	struct pt_buffer nodes;
	struct live_stack **last_stack;
	bool uses_unnamed;
};

static bool read_at(int descriptor, void *bytes, size_t length, uint64_t offset)
{
	return offset <= INT64_MAX &&
	       pread(descriptor, bytes, length, (off_t)offset) == (ssize_t)length;
}

static bool read_header(int side, struct live_header *header)
{
	return read_at(side, header, sizeof(*header), 0) && live_version(header->magic) != 0 &&
	       live_version(header->magic) <= LIVE_VERSION && header->size >= sizeof(*header) &&
	       header->known <= HAS_ALL && header->ns_per_cycle > 0 &&
	       header->ns_per_cycle < 10000 && live_names_are_sound(header);
}

static bool node_is_sound(const struct live_region *region, uint32_t index)
{
	const struct live_node *node = &region->nodes[index];
	const enum pt_kind kind = live_kind(node->label);
	const uint32_t id = node->label & LIVE_ID_MASK;

	if (node->window > UINT32_MAX || node->elapsed < 0 || node->elapsed > MAX_FIGURE ||
	    node->cpu < 0 || node->cpu > MAX_FIGURE || !(node->user_ticks >= 0) ||
	    !(node->system_ticks >= 0) || node->user_ticks + node->system_ticks > (float)MAX_FIGURE)
		return false;
	if (index == 0)
		return node->label == 0 && node->parent == 0 && node->depth == 0;
	return node->parent < index && node->depth == region->nodes[node->parent].depth + 1 &&
	       id != 0 && kind <= PT_DECLARATION &&
	       (kind >= PT_FUNCTION || (node->label & ~LIVE_KIND_MASK) < LIVE_MAX_TIMERS);
}

static bool region_is_sound(const struct live_region *region)
{
	for (uint32_t i = 0; i < region->count; i++)
		if (!node_is_sound(region, i))
			return false;
	return region->current < region->count && region->missing <= HAS_ALL &&
	       region->moved_ns >= 0 && region->settled_ns >= 0 &&
	       !(region->ticks.user + region->ticks.system > 1e30);
}

static bool add_stack(struct snapshot *snapshot, const struct live_region *region, uint32_t unit)
{
	const struct live_node *node = &region->nodes[region->current];

	if (node->depth == 0 && (region->guest || region->unit == 0))
		return true;

	struct live_stack *stack = malloc(sizeof(*stack) + node->depth * sizeof(stack->labels[0]));

	if (stack == NULL)
		return false;
	*stack = (struct live_stack){ .unit = unit,
				      .for_ns = -1,
				      .moved_ns = region->moved_ns,
				      .settled_ns = region->settled_ns,
				      .depth = node->depth };
	if (snapshot->now_ns >= 0)
		stack->for_ns = snapshot->now_ns > region->moved_ns
					? snapshot->now_ns - region->moved_ns
					: 0;
	for (; node->depth > 0; node = &region->nodes[node->parent])
		stack->labels[node->depth - 1] = node->label;
	*snapshot->last_stack = stack;
	snapshot->last_stack = &stack->next;
	return true;
}

/*
 * The slice that was running has no end. If the writer is dead, its length is unknown. If the
 * writer lives, only its elapsed time so far is known.
 */
static void mark_open_slice(struct snapshot *snapshot, const struct live_region *region, bool still)
{
	struct figures *self =
		&snapshot->list.nodes[flatten_position(&snapshot->flattener, region->current)].self;

	if (region->current == 0 && region->guest)
		return;
	if (snapshot->now_ns < 0) {
		self->missing |= HAS_CLOCKS;
	} else if (still && snapshot->now_ns - region->settled_ns > LONG_SLICE_NS) {
		self->elapsed += snapshot->now_ns - region->settled_ns;
		self->missing |= HAS_CPU | HAS_SPLIT;
	}
}

static bool add_region(struct snapshot *snapshot, const struct live_region *region, bool still)
{
	const struct live_header *header = &snapshot->header;
	const uint32_t unnamed =
		header->unnamed_unit != 0 ? header->unnamed_unit : header->unit_count + 1;
	const uint32_t unit = region->unit != 0 ? region->unit : unnamed;

	if (!live_has_work(region))
		return true;
	snapshot->uses_unnamed |= region->unit == 0;
	if (region->spent_at == 0 || region->spent_at > header->length) {
		if (!flatten_region(&snapshot->flattener, header, region, false, &snapshot->list))
			return false;
		mark_open_slice(snapshot, region, still);
		node_list_encode(&snapshot->list, &snapshot->nodes, PT_FULL_TREE, unit);
	}
	return add_stack(snapshot, region, unit);
}

static bool read_region(struct snapshot *snapshot, const struct live_region *head, uint64_t offset)
{
	const size_t nodes_size = head->count * sizeof(head->nodes[0]);
	struct live_region *region =
		head->count <= LIVE_MAX_NODES && sizeof(*head) + nodes_size <= head->size
			? aligned_alloc(_Alignof(struct live_region), sizeof(*head) + nodes_size)
			: NULL;
	struct live_region after;

	if (region == NULL)
		return false;
	*region = *head;

	const bool added =
		read_at(snapshot->side, region->nodes, nodes_size, offset + sizeof(*head)) &&
		read_at(snapshot->side, &after, sizeof(after), offset) && region_is_sound(region) &&
		add_region(snapshot, region, after.settled_ns == head->settled_ns);

	free(region);
	return added;
}

static bool read_regions(struct snapshot *snapshot)
{
	struct live_region head;

	for (uint64_t offset = snapshot->header.size;
	     read_at(snapshot->side, &head, sizeof(head), offset) && head.size >= sizeof(head);
	     offset += head.size)
		if (head.count > 0 && !read_region(snapshot, &head, offset))
			return false;
	return true;
}

static bool assemble(struct snapshot *snapshot, struct live_tail *tail)
{
	const struct live_header *header = &snapshot->header;
	struct pt_buffer *chunks = &tail->chunks;

	live_put_names(header, chunks);
	if (snapshot->uses_unnamed && header->unnamed_unit == 0)
		pt_put_unit(chunks, header->unit_count + 1, 0, LIVE_UNNAMED_UNIT);

	uint8_t *room = pt_buffer_room(chunks, snapshot->nodes.length);

	if (room == NULL || snapshot->nodes.failed)
		return false;
	if (snapshot->nodes.length > 0)
		memcpy(room, snapshot->nodes.bytes, snapshot->nodes.length);
	chunks->length += snapshot->nodes.length;
	pt_seal(chunks, header->length);
	tail->stream_start = header->stream_start;
	tail->offset = header->stream_start + header->length;
	return true;
}

/* -1 if no process holds the side file. */
static int64_t time_if_alive(int side)
{
	struct flock lock = { .l_type = F_RDLCK, .l_whence = SEEK_SET };
	struct timespec now;

	if (fcntl(side, F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK ||
	    clock_gettime(CLOCK_MONOTONIC, &now) != 0)
		return -1;
	return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/*
 * Reads again whenever the writer flushes meanwhile. The last attempt leaves out the regions, as
 * a writer that flushes so often has almost nothing in them.
 */
static bool take_snapshot(struct snapshot *snapshot, struct live_tail *tail)
{
	for (int attempt = 1; read_header(snapshot->side, &snapshot->header); attempt++) {
		const uint64_t length = snapshot->header.length, resets = snapshot->header.resets;

		live_tail_free(tail);
		pt_buffer_clear(&snapshot->nodes);
		snapshot->last_stack = &tail->stacks;
		snapshot->uses_unnamed = false;
		snapshot->now_ns = time_if_alive(snapshot->side);
		tail->pid = snapshot->now_ns >= 0 ? snapshot->header.pid : 0;
		if (attempt == ATTEMPTS)
			return assemble(snapshot, tail);

		const bool sound = read_regions(snapshot);

		/* Again, for the names of the newest nodes. */
		if (!read_header(snapshot->side, &snapshot->header))
			return false;
		if (sound && snapshot->header.length == length && snapshot->header.resets == resets)
			return assemble(snapshot, tail);
		if (snapshot->now_ns < 0)
			return false;
	}
	return false;
}

/* Past `length` there may be a write that was not yet committed, but no other stream. */
static bool belongs_to(const char *trace_path, const struct live_header *header, bool alive)
{
	const int trace = open(trace_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	const uint64_t end = header->stream_start + header->length;
	uint8_t opening[sizeof(header->opening)];
	char next[4096];
	bool belongs = trace >= 0 && read_at(trace, next, 1, end - 1) &&
		       read_at(trace, opening, sizeof(opening),
			       header->stream_start + PT_STREAM_HEADER_SIZE) &&
		       memcmp(opening, header->opening, sizeof(opening)) == 0;

	for (uint64_t at = end; belongs && !alive; at += sizeof(next) - PT_MAGIC_SIZE) {
		const ssize_t length = pread(trace, next, sizeof(next), (off_t)at);

		if (length < PT_MAGIC_SIZE)
			break;
		belongs = memmem(next, (size_t)length, PT_MAGIC, PT_MAGIC_SIZE) == NULL;
	}
	if (trace >= 0)
		close(trace);
	return belongs;
}

bool live_tail_read(const char *trace_path, struct live_tail *tail)
{
	char *path = live_path(trace_path);
	const int side =
		path != NULL ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) : -1;
	struct snapshot *snapshot = side >= 0 ? calloc(1, sizeof(*snapshot)) : NULL;
	bool found = false;

	*tail = (struct live_tail){ 0 };
	if (snapshot != NULL) {
		snapshot->side = side;
		found = take_snapshot(snapshot, tail) &&
			belongs_to(trace_path, &snapshot->header, snapshot->now_ns >= 0);
		flatten_free(&snapshot->flattener);
		node_list_free(&snapshot->list);
		pt_buffer_free(&snapshot->nodes);
	}
	if (!found) {
		live_tail_free(tail);
		tail->later_version = side >= 0 ? live_later_version(trace_path) : 0;
	}
	if (side >= 0)
		close(side);
	free(snapshot);
	free(path);
	return found;
}

void live_tail_free(struct live_tail *tail)
{
	while (tail->stacks != NULL) {
		struct live_stack *stack = tail->stacks;

		tail->stacks = stack->next;
		free(stack);
	}
	pt_buffer_free(&tail->chunks);
	*tail = (struct live_tail){ 0 };
}
