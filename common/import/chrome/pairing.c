#include "common/import/chrome/pairing.h"

#include <stdlib.h>
#include <sys/param.h>

#define NAME_SEARCH_DEPTH 64 /* so that no trace takes quadratic time */
#define NO_SLOT UINT32_MAX

struct edge {
	int64_t time;
	struct span_name name;
	uint32_t order; /* in the series, for ties */
	uint32_t slot;	/* of an end on a thread: the span that keeps its place in the lane */
	bool is_end;
};

struct series {
	struct series_key key;
	struct edge *edges;
	size_t count, capacity;
	int64_t surplus;  /* of beginnings over ends */
	struct lane open; /* its spans that have begun, outermost first, each with its latest end */
};

static void add_edge(struct series *series, struct edge edge)
{
	RESERVE(series->edges, series->capacity, series->count + 1);
	edge.order = (uint32_t)series->count;
	series->edges[series->count++] = edge;
	series->surplus += edge.is_end ? -1 : 1;
}

static struct series *find_series(struct pairing *pairing, const struct series_key *key)
{
	const uint32_t index =
		map_get_or_put(&pairing->by_key, key->local, (uint32_t)pairing->count);

	if (index == pairing->count) {
		RESERVE(pairing->series, pairing->capacity, pairing->count + 1);
		pairing->series[pairing->count++] = (struct series){ .key = *key };
	}
	return &pairing->series[index];
}

void pairing_add_beginning(struct pairing *pairing, const struct series_key *key, int64_t time,
			   struct span_name name)
{
	add_edge(find_series(pairing, key), (struct edge){ .time = time, .name = name });
}

void pairing_add_end(struct pairing *pairing, const struct series_key *key, struct lane *lanes,
		     int64_t time, struct span_name name)
{
	struct lane *lane = &lanes[key->lane];
	const uint32_t slot = lane->is_thread ? (uint32_t)lane->count : NO_SLOT;

	if (slot != NO_SLOT)
		lane_add(lane, (struct span){ .name.timer = LLVM_EVENTS_NONE });
	add_edge(find_series(pairing, key),
		 (struct edge){ .time = time, .name = name, .slot = slot, .is_end = true });
	pairing->end_count++;
}

void pairing_note_damage(struct pairing *pairing)
{
	map_free(&pairing->by_key);
	pairing->sound_from = pairing->count;
}

/* Processes often reuse each other's ids, so events cross only if they do not pair at home. */
static void join_across_processes(struct pairing *pairing)
{
	struct series *all = pairing->series;
	struct map beginners = { 0 };

	for (size_t i = pairing->sound_from; i < pairing->count; i++)
		if (all[i].key.shared != 0 && all[i].surplus > 0)
			map_get_or_put(&beginners, all[i].key.shared, (uint32_t)i);
	for (size_t i = pairing->sound_from; i < pairing->count; i++) {
		const uint32_t home = map_get(&beginners, all[i].key.shared);

		if (home == MAP_MISSING || home == i || all[i].surplus >= 0)
			continue;
		for (size_t at = 0; at < all[i].count; at++)
			add_edge(&all[home], all[i].edges[at]);
		all[i].count = 0;
	}
	map_free(&beginners);
}

static int compare_edges(const void *left_pointer, const void *right_pointer)
{
	const struct edge *left = left_pointer, *right = right_pointer;

	if (left->time != right->time)
		return left->time < right->time ? -1 : 1;
	return (left->order > right->order) - (left->order < right->order);
}

/* Only the file's order can then tell which of two spans that begin together ends first. */
static bool is_in_pairs(const struct series *series)
{
	for (size_t i = 0; i < series->count; i++)
		if (series->edges[i].is_end != (i % 2 == 1) ||
		    (i % 2 == 1 && series->edges[i].time < series->edges[i - 1].time))
			return false;
	return series->key.in_pairs;
}

/* How many open spans lie inside the innermost one of this name; or their count if none has it. */
static size_t find_by_name(const struct lane *open, uint32_t timer)
{
	for (size_t inside = 0; inside < MIN(open->count, NAME_SEARCH_DEPTH); inside++)
		if (timer == LLVM_EVENTS_NONE ||
		    open->spans[open->count - 1 - inside].name.timer == timer)
			return inside;
	return open->count;
}

/* Returns false if no span is open, or none of its name unless `any_name`. */
static bool close_span(struct lane *open, struct lane *lane, const struct edge *end, bool any_name)
{
	size_t inside = find_by_name(open, end->name.timer);

	if (inside == open->count && (open->count == 0 || !any_name))
		return false;
	inside %= open->count;

	struct span *found = &open->spans[--open->count - inside], span = *found;

	for (size_t i = 0; i < inside; i++) {
		found[i] = found[i + 1];
		found[i].end = MIN(found[i].end, end->time);
	}
	span.end = end->time;
	if (span.name.detail == LLVM_EVENTS_NONE)
		span.name.detail = end->name.detail;
	if (end->slot != NO_SLOT)
		lane->spans[end->slot] = span;
	else
		lane_add(lane, span);
	return true;
}

/* An end that finds no span of its name waits for the beginnings that have the same time. */
static void pair_series(struct pairing *pairing, struct series *series, struct lane *lane,
			int64_t last_time)
{
	struct edge *edges = series->edges;
	size_t waiting = 0; /* they are moved to the front */

	if (series->count > 1 && !is_in_pairs(series))
		qsort(edges, series->count, sizeof(*edges), compare_edges);
	for (size_t i = 0; i < series->count; i++) {
		const struct edge edge = edges[i];

		if (!edge.is_end)
			lane_add(&series->open, (struct span){ edge.time, last_time, edge.name });
		else if (!close_span(&series->open, lane, &edge, false))
			edges[waiting++] = edge;
		if (i + 1 < series->count && edges[i + 1].time == edge.time)
			continue;
		for (size_t at = 0; at < waiting; at++)
			pairing->unpaired += !close_span(&series->open, lane, &edges[at], true);
		waiting = 0;
	}
}

static void drop_empty_slots(struct lane *lane)
{
	size_t kept = 0;

	for (size_t i = 0; i < lane->count; i++)
		if (lane->spans[i].name.timer != LLVM_EVENTS_NONE)
			lane->spans[kept++] = lane->spans[i];
	lane->count = kept;
}

void pairing_finish(struct pairing *pairing, struct lane *lanes, size_t lane_count,
		    int64_t last_time)
{
	struct series *all = pairing->series;

	join_across_processes(pairing);
	for (size_t i = 0; i < pairing->count; i++)
		pair_series(pairing, &all[i], &lanes[all[i].key.lane], last_time);
	for (size_t i = 0; i < lane_count && pairing->unpaired > 0; i++)
		drop_empty_slots(&lanes[i]);
	for (size_t i = 0; i < pairing->sound_from; i++)
		pairing->unpaired += all[i].open.count;
	for (size_t i = pairing->sound_from; i < pairing->count; i++) {
		struct lane *lane = &lanes[all[i].key.lane];

		lane->unended += all[i].open.count;
		for (size_t at = all[i].open.count; at-- > 0;)
			lane_add(lane, all[i].open.spans[at]);
	}
}

void pairing_free(struct pairing *pairing)
{
	for (size_t i = 0; i < pairing->count; i++) {
		free(pairing->series[i].edges);
		free(pairing->series[i].open.spans);
	}
	free(pairing->series);
	map_free(&pairing->by_key);
}
