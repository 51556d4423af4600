#include "common/compare/locations.h"

#include <stdlib.h>

/* Bits in located_side.sources. */
#define IN_SCOPE 1u
#define OUT_OF_SCOPE 2u

struct locations {
	struct location *items;
	size_t count, capacity;
	size_t *starts; /* by row, and one more; NULL if no trace has a location */
};

struct located_side {
	const struct attributes *attributes; /* by the labels of the rows; NULL if it has none */
	struct attributes relabelled;
	struct map sources; /* the files that are units' sources, if the scope keeps some units */
};

struct locating {
	const struct table *table;
	const struct query *query;
	struct trace *const *traces;
	const struct comparison *comparison;
	struct located_side sides[2];
	struct locations *found;
};

bool locations_apply(enum label_kind by)
{
	return grouping_of(by)->reads & LABEL_SUBJECT_BITS;
}

static label_id row_label(const struct locating *work, enum side side, label_id label)
{
	const struct query *query = work->query;

	if (work->comparison != NULL)
		label = comparison_joint_label(work->comparison, side, label);
	return query->relabel != NULL ? query->relabel(query->relabel_context, label) : label;
}

static void relabel_side(struct locating *work, enum side side)
{
	struct located_side *own = &work->sides[side];

	for (size_t i = 0; i < own->attributes->count && !parallel_cancelled(); i++) {
		struct attribute attribute = own->attributes->items[i];

		if (!attribute_is_location(&attribute) ||
		    !grouping_lists(work->query->by, attribute.subject))
			continue;
		attribute.subject = row_label(work, side, attribute.subject);
		attributes_add(&own->relabelled, &attribute);
	}
	attributes_sort(&own->relabelled);
	own->attributes = &own->relabelled;
}

static void mark_sources(struct locating *work, enum side side)
{
	const struct trace *trace = work->traces[side];
	struct map *sources = &work->sides[side].sources;
	struct scope scope = work->query->scope;
	bool any_kept = false;

	if (work->comparison != NULL)
		scope = scope_within(&comparison_side(work->comparison, side)->base, &scope);
	scope_find_globs(&scope, trace);
	for (size_t i = 0; !scope_is_whole(&scope) && i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);
		const bool kept = scope_keeps_unit(&scope, unit);

		any_kept |= kept;
		map_add_bits(sources, label_get(LABEL_SOURCE_FILE, label_name(unit->name)),
			     kept ? IN_SCOPE : OUT_OF_SCOPE);
	}
	if (!any_kept)
		map_clear(sources);
}

static int compare_locations(const void *first, const void *second)
{
	const struct location *left = first, *right = second;

	if (left->file != right->file)
		return label_compare_raw(left->file, right->file);
	return (left->line > right->line) - (left->line < right->line);
}

static void sort_and_drop_repeats(struct locations *found, size_t start)
{
	size_t end = start + 1;

	if (found->count <= end)
		return;
	qsort(found->items + start, found->count - start, sizeof(*found->items), compare_locations);
	for (size_t i = end; i < found->count; i++)
		if (compare_locations(&found->items[end - 1], &found->items[i]) != 0)
			found->items[end++] = found->items[i];
	found->count = end;
}

/*
 * Locations are not stored by unit. But one in the source of a unit that the scope leaves out is
 * another unit's, as with the main of each program, so `anywhere` is only the last resort.
 */
static bool add_from_side(struct locating *work, uint32_t row, enum side side, bool anywhere)
{
	const struct located_side *own = &work->sides[side];
	struct locations *found = work->found;
	const size_t start = found->count;
	size_t count;

	if (own->attributes == NULL || table_figures(work->table, row, side, false) == NULL)
		return false;

	const struct attribute *all =
		attributes_of(own->attributes, table_key(work->table, row).label, &count);

	for (size_t i = 0; i < count; i++) {
		if (!attribute_is_location(&all[i]) ||
		    (!anywhere && map_get_bits(&own->sources, all[i].other) == OUT_OF_SCOPE))
			continue;
		RESERVE(found->items, found->capacity, found->count + 1);
		found->items[found->count++] =
			(struct location){ all[i].other, all[i].number, side };
	}
	sort_and_drop_repeats(found, start);
	return found->count > start ||
	       (!anywhere && count > 0 && add_from_side(work, row, side, true));
}

static void locate_job(void *context, unsigned worker, size_t index)
{
	struct locating *work = context;
	const uint32_t rows = table_count(work->table);

	(void)worker, (void)index;
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		if (work->sides[side].attributes == NULL)
			continue;
		mark_sources(work, side);
		if (work->comparison != NULL || work->query->relabel != NULL)
			relabel_side(work, side);
	}
	work->found->starts = xcalloc((size_t)rows + 1, sizeof(*work->found->starts));
	for (uint32_t row = 0; row < rows && !parallel_cancelled(); row++) {
		if (!add_from_side(work, row, SIDE_B, false))
			add_from_side(work, row, SIDE_A, false);
		work->found->starts[row + 1] = work->found->count;
	}
}

struct locations *locations_find(const struct table *table, const struct query *query,
				 struct trace *const traces[2], const struct comparison *comparison,
				 const struct progress *progress)
{
	struct locating work = { table, query, traces, comparison,
				 .found = xcalloc(1, sizeof(struct locations)) };
	bool any = false, done = true;

	for (enum side side = SIDE_A; done && side <= (enum side)table_compares(table); side++) {
		if (!locations_apply(query->by) || !trace_has(traces[side], LABEL_SOURCE_FILE))
			continue;
		work.sides[side].attributes = trace_attributes(traces[side], progress);
		done = any = work.sides[side].attributes != NULL;
	}
	done = done && (!any || parallel_for(1, locate_job, &work, progress));
	for (enum side side = SIDE_A; side <= SIDE_B; side++) {
		attributes_free(&work.sides[side].relabelled);
		map_free(&work.sides[side].sources);
	}
	if (done)
		return work.found;
	locations_free(work.found);
	return NULL;
}

void locations_free(struct locations *locations)
{
	if (locations == NULL)
		return;
	free(locations->items);
	free(locations->starts);
	free(locations);
}

const struct location *locations_of(const struct locations *locations, uint32_t row, size_t *count)
{
	const bool any = locations != NULL && locations->starts != NULL;

	*count = any ? locations->starts[row + 1] - locations->starts[row] : 0;
	return *count > 0 ? &locations->items[locations->starts[row]] : NULL;
}
