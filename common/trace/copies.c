/*
 * Finds the units that reach a trace twice, so that each counts once.
 *
 * A unit that names its process is known by that and by its time. A compiler's printed report names
 * none, and two small compiles can print the same figures. So equal reports are one compile only
 * if a merged trace holds one of them; otherwise both count, with a warning. What one stream holds
 * was never doubled by copying, so its units are never compared with each other.
 */
#include <stdlib.h>
#include <time.h>

#include "common/trace/datafile_private.h"

#define NO_UNIT MAP_MISSING
/* A time trace and a recording note the start of one process at different moments, in seconds. */
#define START_SLACK 2
/* Bounds the search among units that look alike. */
#define MOST_ALIKE 1000

struct unit_match {
	uint32_t next_alike;	/* the unit that was filed under the same key before */
	uint32_t original;	/* that this is a copy of, or NO_UNIT */
	const void *claimed_by; /* the last stream or file in which it found its copy */
};

/* A number of finds, and the first of them. */
struct finds {
	size_t count;
	const char *path, *other_path;
};

struct copy_search {
	struct trace *trace;
	struct unit_match *matches; /* by unit */
	/* Each gives the last unit that was filed under a key. */
	struct map by_identity, by_recording, by_figures, by_pid, by_base_name;
	struct finds doubts;
};

static const struct stored_unit *unit_at(const struct copy_search *search, uint32_t index)
{
	return search->trace->units[index];
}

static const void *holder_of(const struct stored_unit *stored)
{
	return stored->stream != NULL ? (const void *)stored->stream : stored->datafile;
}

static void note(struct finds *finds, const struct datafile *datafile, const struct datafile *other)
{
	if (finds->count++ == 0)
		*finds = (struct finds){ 1, datafile->path, other->path };
}

static uint64_t hash_text(const char *text, uint64_t seed)
{
	return text != NULL ? hash_bytes(text, strlen(text), seed) : seed;
}

static uint64_t hash_number(int64_t number, uint64_t seed)
{
	return hash_bytes(&number, sizeof(number), seed);
}

static bool is_recorded(const struct unit *unit)
{
	const char *producer = unit_meta(unit, PT_META_PRODUCER);

	return producer != NULL && starts_with(producer, "libptrec");
}

static bool names_its_process(const struct unit *unit)
{
	return unit_meta(unit, PT_META_PID) != NULL && unit_meta(unit, PT_META_START) != NULL;
}

static bool needs_digest(void *context, unsigned worker, const struct unit *unit)
{
	(void)context, (void)worker;
	return !names_its_process(unit) && !((const struct stored_unit *)unit)->has_digest;
}

/* A sum, so that it is the same however the tree is cut into pieces. */
static void add_to_digest(void *context, unsigned worker, const struct unit *unit,
			  const struct tree *piece)
{
	struct stored_unit *stored = (struct stored_unit *)unit;

	(void)context, (void)worker;
	stored->has_digest = true;
	for (size_t i = 0; i < piece->node_count; i++) {
		const struct figures *self = &piece->nodes[i].self;
		const int64_t amounts[] = { self->elapsed, self->cpu, self->system,
					    self->known & MEMORY_IS_PEAK ? 0 : self->memory };
		const uint64_t weight = hash_number(piece->nodes[i].label, 0) | 1;
		uint64_t sum = 0;

		for (size_t at = 0; at < COUNT_OF(amounts); at++)
			sum = sum * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)amounts[at];
		stored->digest += sum * weight;
	}
}

static const char *base_name(const struct stored_unit *stored)
{
	const char *path = label_name(stored->unit.name);

	return strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
}

static bool is_report(const struct stored_unit *stored)
{
	return unit_meta(&stored->unit, PT_META_PID) == NULL;
}

/* One process of libptrec may have many units. A time trace may be named after its file. */
static uint64_t recording_of(const struct unit *unit)
{
	const uint64_t process = hash_text(unit_meta(unit, PT_META_START),
					   hash_text(unit_meta(unit, PT_META_PID), unit->run));

	return is_recorded(unit) ? hash_number(unit->name, process) : process;
}

static uint64_t identity_of(const struct stored_unit *stored)
{
	const struct unit *unit = &stored->unit;

	if (names_its_process(unit))
		return hash_number(unit->finished ? unit->whole.elapsed : -1, recording_of(unit));
	return hash_text(is_report(stored) ? base_name(stored) : NULL,
			 hash_number((int64_t)stored->digest, recording_of(unit)));
}

/* A report that names no source is named after its file, by whatever path that was reached. */
static bool holds_report(const struct stored_unit *merged, const struct stored_unit *report)
{
	const label_id left = merged->unit.name, right = report->unit.name;

	return merged->datafile->facts.merged &&
	       ((report->stream == NULL &&
		 starts_with(label_name(right), report->datafile->path)) ||
		label_answers_to(left, label_name(right)) ||
		label_answers_to(right, label_name(left)));
}

/* A unit accounts for one copy in each other stream, and for one among all unmerged reports. */
static uint32_t claim_original(struct copy_search *search, uint32_t index, uint32_t last_alike)
{
	const struct stored_unit *stored = unit_at(search, index);
	const bool report = is_report(stored), loose = report && !stored->datafile->facts.merged;
	const void *claimant = loose ? (const void *)search : holder_of(stored);

	for (uint32_t at = last_alike, tries = 0; at != NO_UNIT && tries < MOST_ALIKE;
	     at = search->matches[at].next_alike, tries++) {
		struct unit_match *match = &search->matches[at];

		if (holder_of(unit_at(search, at)) != holder_of(stored) &&
		    match->claimed_by != claimant && (loose || match->original == NO_UNIT) &&
		    (!report || holds_report(unit_at(search, at), stored))) {
			match->claimed_by = claimant;
			return at;
		}
	}
	return NO_UNIT;
}

/* What the map has under the key, unless that is from the unit's own stream. */
static uint32_t find_elsewhere(const struct copy_search *search, const struct map *map,
			       uint64_t key, const struct stored_unit *stored)
{
	const uint32_t found = map_get(map, key);

	return found != NO_UNIT && holder_of(unit_at(search, found)) != holder_of(stored) ? found
											  : NO_UNIT;
}

static void doubt(struct copy_search *search, const struct stored_unit *stored, uint32_t other)
{
	if (other != NO_UNIT)
		note(&search->doubts, stored->datafile, unit_at(search, other)->datafile);
}

static int64_t start_second(const struct unit *unit)
{
	struct tm parts = { 0 };

	return strptime(unit_meta(unit, PT_META_START), "%Y-%m-%dT%H:%M:%S", &parts) != NULL
		       ? timegm(&parts)
		       : 0;
}

/* "a" of src/a.c, a.json and a.c.json. Process ids recur in containers, so the name is needed. */
static bool share_stem(const struct stored_unit *left, const struct stored_unit *right)
{
	const size_t length = strcspn(base_name(left), ".");

	return length == strcspn(base_name(right), ".") &&
	       strncmp(base_name(left), base_name(right), length) == 0;
}

/* The recording of the process that wrote a time trace of its own, or NO_UNIT. */
static uint32_t find_recording(struct copy_search *search, const struct stored_unit *stored)
{
	const uint64_t pid = hash_text(unit_meta(&stored->unit, PT_META_PID), 0);
	const int64_t start = start_second(&stored->unit);
	uint32_t unlike = NO_UNIT;

	for (int64_t second = start - START_SLACK; second <= start + START_SLACK; second++) {
		const uint32_t found = map_get(&search->by_pid, hash_number(second, pid));

		if (found != NO_UNIT && share_stem(unit_at(search, found), stored))
			return found;
		if (found != NO_UNIT)
			unlike = found;
	}
	doubt(search, stored, unlike);
	return NO_UNIT;
}

/* Finds the other witnesses of a compile whose process is known. */
static uint32_t find_by_process(struct copy_search *search, uint32_t index)
{
	const struct stored_unit *stored = unit_at(search, index);
	const struct unit *unit = &stored->unit;

	/* A copy that was made while the unit was being written. */
	if (!unit->finished)
		return find_elsewhere(search, &search->by_recording, recording_of(unit), stored);
	map_put(&search->by_recording, recording_of(unit), index);
	map_put(&search->by_base_name, hash_text(base_name(stored), 0), index);
	if (!is_recorded(unit))
		return search->by_pid.count > 0 ? find_recording(search, stored) : NO_UNIT;
	map_put(&search->by_pid,
		hash_number(start_second(unit), hash_text(unit_meta(unit, PT_META_PID), 0)), index);
	return NO_UNIT;
}

static void doubt_report(struct copy_search *search, uint32_t index)
{
	const struct stored_unit *stored = unit_at(search, index);
	const uint64_t figures = hash_number((int64_t)stored->digest, stored->unit.run);
	const uint32_t equal = find_elsewhere(search, &search->by_figures, figures, stored);

	doubt(search, stored,
	      equal != NO_UNIT ? equal
			       : find_elsewhere(search, &search->by_base_name,
						hash_text(base_name(stored), 0), stored));
	if (stored->digest != 0)
		map_get_or_put(&search->by_figures, figures, index);
}

static void look_up(struct copy_search *search, uint32_t index)
{
	const struct stored_unit *stored = unit_at(search, index);
	struct unit_match *match = &search->matches[index];
	const uint64_t identity = identity_of(stored);

	match->next_alike = map_get(&search->by_identity, identity);
	match->original = claim_original(search, index, match->next_alike);
	if (match->original == NO_UNIT && names_its_process(&stored->unit))
		match->original = find_by_process(search, index);
	else if (match->original == NO_UNIT && is_report(stored))
		doubt_report(search, index);
	if (is_report(stored) ? stored->datafile->facts.merged : match->original == NO_UNIT)
		map_put(&search->by_identity, identity, index);
}

/* Of equal units, the one of the lowest rank is kept. */
enum unit_rank {
	RANK_RECORDED,
	RANK_TIME_TRACE,
	RANK_MERGED_REPORT,
	RANK_REPORT,
	RANK_INCOMPLETE,
	RANK_COUNT,
};

static enum unit_rank rank_of(const struct stored_unit *stored)
{
	if (!stored->unit.finished || stored->lost_nodes)
		return RANK_INCOMPLETE;
	if (is_report(stored))
		return stored->datafile->facts.merged ? RANK_MERGED_REPORT : RANK_REPORT;
	return is_recorded(&stored->unit) ? RANK_RECORDED : RANK_TIME_TRACE;
}

static void look_up_all(struct copy_search *search)
{
	struct trace *trace = search->trace;
	uint8_t *ranks = xcalloc(trace->unit_count, sizeof(*ranks));
	bool digests = false;

	for (size_t i = 0; i < trace->unit_count; i++) {
		ranks[i] = (uint8_t)rank_of(trace->units[i]);
		digests |= needs_digest(NULL, 0, &trace->units[i]->unit);
	}
	if (digests)
		trace_visit_units(trace,
				  &(struct unit_visitor){ PT_FULL_TREE, needs_digest, add_to_digest,
							  NULL, NULL },
				  NULL);
	for (enum unit_rank rank = RANK_RECORDED; rank < RANK_COUNT; rank++)
		for (uint32_t i = 0; i < trace->unit_count; i++)
			if (ranks[i] == rank)
				look_up(search, i);
	free(ranks);
}

static void tell(struct trace *trace, const struct finds *copies, const struct finds *doubts)
{
	if (copies->count == 1)
		trace_remark(trace, copies->path, "a compile is also in %s, and counts once",
			     copies->other_path);
	else if (copies->count > 1)
		trace_remark(trace, copies->path,
			     "a compile is also in %s; %zu such copies count once",
			     copies->other_path, copies->count);
	if (doubts->count > 0)
		trace_warn(trace, doubts->path,
			   "may describe the same compile as %s, which would count twice%s",
			   doubts->other_path, doubts->count > 1 ? "; so may others" : "");
}

void copies_drop_units(struct trace *trace)
{
	if (trace->unit_count == 0 ||
	    holder_of(trace->units[0]) == holder_of(trace->units[trace->unit_count - 1]))
		return;

	struct copy_search search = { .trace = trace,
				      .matches =
					      xcalloc(trace->unit_count, sizeof(*search.matches)) };
	struct finds copies = { 0 };
	size_t kept = 0;

	look_up_all(&search);
	for (uint32_t i = 0; i < trace->unit_count; i++)
		if (search.matches[i].original != NO_UNIT)
			note(&copies, unit_at(&search, i)->datafile,
			     unit_at(&search, search.matches[i].original)->datafile);
	for (size_t i = 0; i < trace->unit_count; i++)
		if (search.matches[i].original == NO_UNIT)
			trace->units[kept++] = trace->units[i];
	trace->unit_count = kept;
	tell(trace, &copies, &search.doubts);
	map_free(&search.by_identity);
	map_free(&search.by_recording);
	map_free(&search.by_figures);
	map_free(&search.by_pid);
	map_free(&search.by_base_name);
	free(search.matches);
}
