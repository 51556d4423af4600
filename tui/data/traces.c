#include "tui/data/traces.h"

#include <stdlib.h>
#include <string.h>

#include "common/load/load.h"
#include "tui/output/notes.h"

#define SMALL_TRACE_BYTES (4u << 20)

struct slot {
	struct trace *trace; /* NULL until it is needed */
	struct census census;
};

struct pairing {
	struct mark sides[2]; /* with no places where whole traces are compared */
	char *names[2];
	struct comparison *comparison;
	bool swapped;
};

struct session {
	const char *const *paths;
	size_t path_count;
	bool follow;
	struct slot *slots; /* one for each path, then one for all of them as a build */
	struct pairing *pairings;
	size_t pairing_count, pairing_capacity;
	uint32_t edition;
};

struct session *session_new(const char *const *paths, size_t count, bool follow)
{
	struct session *session = xmalloc(sizeof(*session));

	*session = (struct session){ .paths = paths,
				     .path_count = count,
				     .follow = follow,
				     .slots = xcalloc(count + 1, sizeof(struct slot)) };
	return session;
}

static void forget_pairings(struct session *session)
{
	for (size_t i = 0; i < session->pairing_count; i++) {
		comparison_free(session->pairings[i].comparison);
		free(session->pairings[i].names[SIDE_A]);
		free(session->pairings[i].names[SIDE_B]);
	}
	session->pairing_count = 0;
}

static void free_slots(struct slot *slots, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slots[i].trace != NULL)
			trace_free(slots[i].trace);
	free(slots);
}

void session_free(struct session *session)
{
	forget_pairings(session);
	free(session->pairings);
	free_slots(session->slots, session->path_count + 1);
	free(session);
}

size_t session_path_count(const struct session *session)
{
	return session->path_count;
}

bool session_follows(const struct session *session)
{
	return session->follow;
}

void session_follow(struct session *session, bool follow)
{
	session->follow = follow;
}

static struct census take_census(const struct trace *trace)
{
	struct census census = { .overhead = notes_overhead(trace) };

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		census.units += unit->run == trace_run(trace, 0);
		census.several_files |= strcmp(unit->file, trace_unit(trace, 0)->file) != 0;
	}
	return census;
}

/* A pipe can be read only once, so every load is shown the traces that may hold its bytes. */
static bool load_slot(const struct session *session, size_t index, struct slot *slot,
		      const struct progress *progress, char **error)
{
	const size_t build = session->path_count;
	struct load_options options = { .progress = progress,
					.lazy = true,
					.follow = session->follow,
					.previous = session->slots[index].trace };

	if (options.previous == NULL)
		options.previous = session->slots[build].trace;
	for (size_t i = 0; i < build && session->slots[index].trace == NULL; i++)
		if (session->slots[i].trace != NULL && strcmp(session->paths[i], "-") == 0)
			options.previous = session->slots[i].trace;
	slot->trace = index == build ? load_trace(session->paths, build, &options, error)
				     : load_trace(&session->paths[index], 1, &options, error);
	if (slot->trace != NULL)
		slot->census = take_census(slot->trace);
	return slot->trace != NULL;
}

bool session_provide(struct session *session, const struct viewpoint *viewpoint,
		     const struct progress *progress, char **error)
{
	const size_t first = viewpoint->compare ? 0 : session->path_count;
	const size_t end = viewpoint->compare ? session->path_count : first + 1;

	for (size_t i = first; i < end; i++)
		if (session->slots[i].trace == NULL &&
		    !load_slot(session, i, &session->slots[i], progress, error))
			return false;
	return true;
}

bool session_reload(struct session *session, const struct progress *progress, char **error)
{
	const size_t count = session->path_count + 1;
	struct slot *fresh = xcalloc(count, sizeof(*fresh));

	for (size_t i = 0; i < count; i++) {
		if (session->slots[i].trace != NULL &&
		    !load_slot(session, i, &fresh[i], progress, error)) {
			free_slots(fresh, count);
			return false;
		}
	}
	forget_pairings(session);
	free_slots(session->slots, count);
	session->slots = fresh;
	session->edition++;
	return true;
}

static char *name_of_mark(const struct session *session, struct mark mark, struct mark other)
{
	const char *trace = trace_name(session->slots[mark.trace].trace);

	if (mark.place == NULL)
		return xstrdup(trace);
	if (mark.trace == other.trace)
		return xstrdup(label_display(mark.label));
	return xasprintf("%s of %s", label_display(mark.label), trace);
}

static bool same_mark(struct mark left, struct mark right)
{
	return left.trace == right.trace && left.place == right.place;
}

static struct pairing *find_pairing(struct session *session, const struct mark sides[2])
{
	for (size_t i = 0; i < session->pairing_count; i++)
		if (same_mark(session->pairings[i].sides[SIDE_A], sides[SIDE_A]) &&
		    same_mark(session->pairings[i].sides[SIDE_B], sides[SIDE_B]))
			return &session->pairings[i];
	RESERVE(session->pairings, session->pairing_capacity, session->pairing_count + 1);

	struct pairing *pairing = &session->pairings[session->pairing_count++];
	struct comparison_side comparands[2] = { { 0 }, { 0 } };

	for (size_t side = 0; side < 2; side++) {
		pairing->sides[side] = sides[side];
		pairing->names[side] = name_of_mark(session, sides[side], sides[1 - side]);
		comparands[side].trace = session->slots[sides[side].trace].trace;
		comparands[side].name = pairing->names[side];
		if (sides[side].place != NULL)
			comparands[side].base = sides[side].place->scope;
	}
	pairing->comparison = comparison_new(&comparands[SIDE_A], &comparands[SIDE_B]);
	pairing->swapped = false;
	return pairing;
}

struct origin session_origin(struct session *session, const struct viewpoint *viewpoint,
			     const struct place *place)
{
	const struct mark whole[2] = { { .trace = 0 }, { .trace = viewpoint->other } };
	struct origin origin = { .side_count = 1,
				 .indexes = { session->path_count },
				 .edition = session->edition };

	if (place->pair != NULL || viewpoint->compare) {
		struct pairing *pairing =
			find_pairing(session, place->pair != NULL ? place->pair->marks : whole);

		if (pairing->swapped != viewpoint->swapped)
			comparison_swap(pairing->comparison);
		origin.swapped = pairing->swapped = viewpoint->swapped;
		origin.comparison = pairing->comparison;
		origin.side_count = 2;
		origin.indexes[SIDE_A] = pairing->sides[origin.swapped].trace;
		origin.indexes[SIDE_B] = pairing->sides[!origin.swapped].trace;
	}
	for (size_t side = 0; side < origin.side_count; side++) {
		origin.traces[side] = session->slots[origin.indexes[side]].trace;
		origin.census[side] = session->slots[origin.indexes[side]].census;
	}
	return origin;
}

bool origin_equal(const struct origin *left, const struct origin *right)
{
	return left->edition == right->edition && left->comparison == right->comparison &&
	       left->swapped == right->swapped;
}

bool origin_has(const struct origin *origin, enum label_kind kind)
{
	return trace_has(origin->traces[SIDE_A], kind) ||
	       trace_has(origin->traces[origin->side_count - 1], kind);
}

bool origin_is_small(const struct origin *origin)
{
	return trace_byte_count(origin->traces[SIDE_A]) < SMALL_TRACE_BYTES &&
	       trace_byte_count(origin->traces[origin->side_count - 1]) < SMALL_TRACE_BYTES;
}

const char *origin_name(const struct origin *origin, enum side side)
{
	return origin->comparison != NULL ? comparison_side(origin->comparison, side)->name
					  : trace_name(origin->traces[SIDE_A]);
}
