/*
 * Finds the instances that many units build, with one item for each template. `extern template`
 * avoids a function that is not inline, with all that it asks for. An inline one is still
 * instantiated, even without optimisation, and only its code is no longer emitted.
 */
#include <stdlib.h>

#include "common/advice/adviser_private.h"
#include "common/advice/explicit_instance.h"
#include "common/names/family.h"

#define LEAST_PART_SHARE 0.01 /* of the best instance's saving, for one to be worth its line */

/* What one explicit instantiation would cover: a class, or a function template's instance. */
struct candidate {
	label_id label, family;
	uint64_t member; /* the key of a function that it covers */
};

/* Of one candidate in one unit. */
struct gain {
	struct candidate candidate;
	const struct unit *unit;
	int64_t saving, unit_total;
};

struct gains {
	struct gain *items;
	size_t count, capacity;
	struct candidate *candidates; /* working out a name is slow */
	size_t candidate_count, candidate_capacity;
	struct map candidate_indexes;	     /* by member */
	const struct advice_item *explained; /* if not NULL, its members are the one candidate */
};

enum avoided {
	AVOIDS_NOTHING,
	AVOIDS_EMITTING,
	AVOIDS_ALL
};

static void *begin(const struct trace *trace)
{
	(void)trace;
	return xcalloc(PARALLEL_MAX_WORKERS, sizeof(struct gains));
}

static enum avoided avoided_of(const struct attributes *attributes, const struct instance *instance)
{
	enum avoided avoided = AVOIDS_NOTHING;
	size_t count;
	const struct attribute *all = attributes_of(attributes, instance->label, &count);

	for (size_t i = 0; i < count && instance->function != LABEL_NONE; i++) {
		if (all[i].key == PT_IMPLICIT_FUNCTION && all[i].number == 0)
			return AVOIDS_ALL;
		if (all[i].key == PT_IMPLICIT_FUNCTION && instance->is_emitted)
			avoided = AVOIDS_EMITTING;
	}
	return avoided;
}

static struct candidate candidate_of(struct gains *gains, const struct instance *instance)
{
	const uint64_t member = (uint64_t)instance->label << 32 | instance->function;

	if (gains->explained != NULL) {
		const label_id label = map_get(&gains->explained->covered, member) != MAP_MISSING
					       ? gains->explained->parts[0].label
					       : LABEL_NONE;

		return (struct candidate){ label, label, member };
	}

	const uint32_t index =
		map_get_or_put(&gains->candidate_indexes, member, (uint32_t)gains->candidate_count);

	if (index == gains->candidate_count) {
		const label_id label =
			explicit_instance_covering(instance->label, instance->function);

		RESERVE(gains->candidates, gains->candidate_capacity, gains->candidate_count + 1);
		gains->candidates[gains->candidate_count++] = (struct candidate){
			label, label != LABEL_NONE ? family_relabel(NULL, label) : LABEL_NONE,
			member
		};
	}
	return gains->candidates[index];
}

struct choice {
	label_id family;
	enum avoided avoided;
	uint32_t above; /* the nearest instance above that avoids anything */
};

/* Less what an instance of the same template above it avoids already. */
static int64_t saving_of(const struct instance *instance, const struct choice *choices,
			 const struct choice *own)
{
	const int64_t saving = own->avoided == AVOIDS_ALL ? instance->total : instance->emitting;
	int64_t counted = 0;

	for (uint32_t at = own->above; at != INSTANCE_NONE; at = choices[at].above) {
		if (choices[at].family != own->family)
			continue;
		if (choices[at].avoided == AVOIDS_ALL)
			return 0;
		counted = instance->emitting;
	}
	return saving - counted;
}

static void add_gain(struct gains *gains, struct map *in_unit, struct gain gain)
{
	const uint32_t index =
		map_get_or_put(in_unit, gain.candidate.label, (uint32_t)gains->count);

	if (index < gains->count) {
		gains->items[index].saving =
			saturating_add(gains->items[index].saving, gain.saving);
		return;
	}
	RESERVE(gains->items, gains->capacity, gains->count + 1);
	gains->items[gains->count++] = gain;
}

static void add_unit(struct gains *gains, const struct header_graph *graph)
{
	const struct instance_tree *tree = &graph->instances;
	struct choice *choices = xcalloc(tree->count + 1, sizeof(*choices));
	struct map in_unit = { 0 };

	for (size_t i = 0; i < tree->count; i++) {
		const struct instance *instance = &tree->items[i];
		const uint32_t parent = instance->parent;
		const enum avoided avoided = avoided_of(graph->attributes, instance);
		const struct candidate candidate = avoided != AVOIDS_NOTHING
							   ? candidate_of(gains, instance)
							   : (struct candidate){ 0 };

		choices[i] = (struct choice){ candidate.family, avoided, parent };
		if (parent != INSTANCE_NONE && choices[parent].family == LABEL_NONE)
			choices[i].above = choices[parent].above;
		if (candidate.label != LABEL_NONE)
			add_gain(gains, &in_unit,
				 (struct gain){ candidate, graph->unit,
						saving_of(instance, choices, &choices[i]),
						graph->total });
	}
	map_free(&in_unit);
	free(choices);
}

static void visit(void *state, unsigned worker, struct header_graph *graph)
{
	add_unit((struct gains *)state + worker, graph);
}

static int compare_gains(const void *first, const void *second)
{
	const struct candidate *left = &((const struct gain *)first)->candidate,
			       *right = &((const struct gain *)second)->candidate;

	if (left->family != right->family)
		return left->family < right->family ? -1 : 1;
	return (left->label > right->label) - (left->label < right->label);
}

static int compare_parts(const void *first, const void *second)
{
	const struct advice_part *left = first, *right = second;

	if (left->saving != right->saving)
		return left->saving > right->saving ? -1 : 1;
	return label_compare_raw(left->label, right->label);
}

/* One unit must still build the instance, and at best it is the one that builds most of it. */
static const struct gain *add_part(struct advice_item *item, const struct gain *first,
				   const struct gain *end, uint32_t runs)
{
	const struct gain *gain = first, *most = first;
	int64_t sum = 0, kept = 0;

	for (; gain < end && gain->candidate.label == first->candidate.label; gain++) {
		sum = saturating_add(sum, gain->saving);
		if (gain->saving > most->saving)
			most = gain;
	}
	for (const struct gain *run = first; run < gain; run++)
		kept = saturating_add(kept, run->unit->name == most->unit->name ? run->saving : 0);
	if (sum > kept)
		advice_item_add_part(item, (struct advice_part){ first->candidate.label,
								 (sum - kept) / runs, NULL });
	return gain;
}

static void keep_large_parts(struct advice_item *item)
{
	const double least = LEAST_PART_SHARE * (double)item->parts[0].saving;
	size_t kept = 0;

	for (; kept < item->part_count && (double)item->parts[kept].saving >= least; kept++) {
		struct advice_part *part = &item->parts[kept];

		part->code = explicit_instance_declare(part->label);
		item->saving = saturating_add(item->saving, part->saving);
		map_put(&item->covered, part->label, 0);
	}
	item->part_count = kept;
}

static void advise(const struct gain *first, const struct gain *end, uint32_t runs,
		   struct advice *advice)
{
	struct advice_item item = { .kind = ADVICE_EXTERN_TEMPLATE, .is_upper_bound = true };
	struct map units = { 0 };
	int64_t base = 0, before = 0;

	for (const struct gain *gain = first; gain < end;)
		gain = add_part(&item, gain, end, runs);
	if (item.part_count == 0)
		return;
	qsort(item.parts, item.part_count, sizeof(*item.parts), compare_parts);
	keep_large_parts(&item);
	for (const struct gain *gain = first; gain < end; gain++) {
		const uint32_t known = (uint32_t)units.count;

		if (map_get(&item.covered, gain->candidate.label) == MAP_MISSING)
			continue;
		before = saturating_add(before, gain->saving);
		if (map_get_or_put(&units, (uintptr_t)gain->unit, known) == known)
			base = saturating_add(base, gain->unit_total);
	}
	item.unit_count = (uint32_t)((units.count + runs - 1) / runs);
	item.cost = before / runs - item.saving;
	map_free(&units);
	advice_add_above_noise(advice, &item, base / runs);
}

/* So that the evidence need not work out any names. */
static void cover_members(const struct gains *all, struct advice *advice)
{
	struct map items = { 0 }; /* by candidate */

	for (uint32_t i = 0; i < advice->count; i++)
		for (size_t part = 0; advice->items[i].kind == ADVICE_EXTERN_TEMPLATE &&
				      part < advice->items[i].part_count;
		     part++)
			map_put(&items, advice->items[i].parts[part].label, i);
	for (const struct gains *gains = all; gains < all + PARALLEL_MAX_WORKERS; gains++) {
		for (size_t i = 0; i < gains->candidate_count; i++) {
			const uint32_t item = map_get(&items, gains->candidates[i].label);

			if (item != MAP_MISSING)
				map_put(&advice->items[item].covered, gains->candidates[i].member,
					0);
		}
	}
	map_free(&items);
}

static void finish(void *state, struct trace *trace, struct advice *advice)
{
	struct gains *all = state;

	for (size_t worker = 1; worker < PARALLEL_MAX_WORKERS; worker++) {
		RESERVE(all->items, all->capacity, all->count + all[worker].count);
		for (size_t i = 0; i < all[worker].count; i++)
			all->items[all->count++] = all[worker].items[i];
	}
	if (all->count > 0)
		qsort(all->items, all->count, sizeof(*all->items), compare_gains);
	for (size_t first = 0, end = 0; first < all->count && !parallel_cancelled(); first = end) {
		while (end < all->count &&
		       all->items[end].candidate.family == all->items[first].candidate.family)
			end++;
		advise(&all->items[first], &all->items[end], trace_run_count(trace), advice);
	}
	cover_members(all, advice);
}

static void gains_free(struct gains *gains)
{
	free(gains->items);
	free(gains->candidates);
	map_free(&gains->candidate_indexes);
}

static void release(void *state)
{
	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++)
		gains_free((struct gains *)state + worker);
	free(state);
}

/* What the unit would save if another one held the explicit instantiations. */
static bool explain(const struct advice_item *item, struct header_graph *graph,
		    struct evidence_unit *evidence)
{
	struct gains gains = { .explained = item };

	add_unit(&gains, graph);

	const bool is_concerned = gains.count > 0;

	evidence->saving = is_concerned ? gains.items[0].saving : 0;
	gains_free(&gains);
	return is_concerned;
}

const struct adviser extern_template_adviser = { "extern-template", begin,  visit, finish,
						 explain,	    release };
