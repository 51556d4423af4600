#include "tui/data/traces.h"

#include <stdlib.h>
#include <string.h>

#include "common/load/load.h"
#include "tui/output/notes.h"
#include "tui/text/describe.h"

struct trace_slot {
	struct trace *trace; /* NULL until it is needed */
	struct trace_counts counts;
};

struct cached_comparison {
	struct row_mark sides[2]; /* their `drill` is NULL if whole traces are compared */
	char *names[2];
	struct comparison *comparison;
	bool swapped;
};

struct traces {
	const char *const *paths;
	size_t path_count;
	bool follow;
	struct trace_slot *slots; /* one for each path, then one for all of them as a build */
	struct cached_comparison *comparisons;
	size_t comparison_count, comparison_capacity;
	uint32_t generation;
};

struct traces *traces_new(const char *const *paths, size_t count, bool follow)
{
	struct traces *traces = xmalloc(sizeof(*traces));

	*traces = (struct traces){ .paths = paths,
				   .path_count = count,
				   .follow = follow,
				   .slots = xcalloc(count + 1, sizeof(struct trace_slot)) };
	return traces;
}

static void forget_comparisons(struct traces *traces)
{
	for (size_t i = 0; i < traces->comparison_count; i++) {
		comparison_free(traces->comparisons[i].comparison);
		free(traces->comparisons[i].names[SIDE_A]);
		free(traces->comparisons[i].names[SIDE_B]);
	}
	traces->comparison_count = 0;
}

static void free_slots(struct trace_slot *slots, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (slots[i].trace != NULL)
			trace_free(slots[i].trace);
	free(slots);
}

void traces_free(struct traces *traces)
{
	forget_comparisons(traces);
	free(traces->comparisons);
	free_slots(traces->slots, traces->path_count + 1);
	free(traces);
}

size_t traces_path_count(const struct traces *traces)
{
	return traces->path_count;
}

bool traces_follows(const struct traces *traces)
{
	return traces->follow;
}

void traces_follow(struct traces *traces, bool follow)
{
	traces->follow = follow;
}

static struct trace_counts count_trace(const struct trace *trace)
{
	struct trace_counts counts = { .overhead = notes_overhead(trace),
				       .wall = notes_wall(trace),
				       .builds = builds_summary(trace) };

	for (size_t i = 0; i < trace_unit_count(trace); i++) {
		const struct unit *unit = trace_unit(trace, i);

		counts.units += unit->run == trace_run(trace, 0);
		counts.directories |= strchr(label_name(unit->name), '/') != NULL;
		counts.several_files |= strcmp(unit->file, trace_unit(trace, 0)->file) != 0;
	}
	return counts;
}

/* A pipe can be read only once, so each load is given an earlier trace that holds its bytes. */
static bool load_slot(const struct traces *traces, size_t index, struct trace_slot *slot,
		      const struct progress *progress, char **error)
{
	const size_t build = traces->path_count;
	struct load_options options = { .progress = progress,
					.lazy = true,
					.follow = traces->follow,
					.previous = traces->slots[index].trace };

	if (options.previous == NULL)
		options.previous = traces->slots[build].trace;
	for (size_t i = 0; i < build && traces->slots[index].trace == NULL; i++)
		if (traces->slots[i].trace != NULL && strcmp(traces->paths[i], "-") == 0)
			options.previous = traces->slots[i].trace;
	slot->trace = index == build ? load_trace(traces->paths, build, &options, error)
				     : load_trace(&traces->paths[index], 1, &options, error);
	if (slot->trace != NULL)
		slot->counts = count_trace(slot->trace);
	return slot->trace != NULL;
}

bool traces_load(struct traces *traces, const struct compare_mode *compare_mode,
		 const struct progress *progress, char **error)
{
	const size_t first = compare_mode->compare ? 0 : traces->path_count;
	const size_t end = compare_mode->compare ? traces->path_count : first + 1;

	for (size_t i = first; i < end; i++)
		if (traces->slots[i].trace == NULL &&
		    !load_slot(traces, i, &traces->slots[i], progress, error))
			return false;
	return true;
}

bool traces_reload(struct traces *traces, const struct progress *progress, char **error)
{
	const size_t count = traces->path_count + 1;
	struct trace_slot *fresh = xcalloc(count, sizeof(*fresh));

	for (size_t i = 0; i < count; i++) {
		if (traces->slots[i].trace != NULL &&
		    !load_slot(traces, i, &fresh[i], progress, error)) {
			free_slots(fresh, count);
			return false;
		}
	}
	forget_comparisons(traces);
	free_slots(traces->slots, count);
	traces->slots = fresh;
	traces->generation++;
	return true;
}

static char *name_of_mark(const struct traces *traces, struct row_mark mark, struct row_mark other)
{
	const char *trace = trace_name(traces->slots[mark.trace].trace);

	if (mark.drill == NULL)
		return xstrdup(trace);
	if (mark.trace == other.trace)
		return describe_label(mark.label);

	char *label = describe_label(mark.label), *name = xasprintf("%s of %s", label, trace);

	free(label);
	return name;
}

static bool same_mark(struct row_mark left, struct row_mark right)
{
	return left.trace == right.trace && left.drill == right.drill;
}

static struct cached_comparison *find_comparison(struct traces *traces,
						 const struct row_mark sides[2], bool common)
{
	for (size_t i = 0; i < traces->comparison_count; i++)
		if (same_mark(traces->comparisons[i].sides[SIDE_A], sides[SIDE_A]) &&
		    same_mark(traces->comparisons[i].sides[SIDE_B], sides[SIDE_B]) &&
		    comparison_keeps_common(traces->comparisons[i].comparison) == common)
			return &traces->comparisons[i];
	RESERVE(traces->comparisons, traces->comparison_capacity, traces->comparison_count + 1);

	struct cached_comparison *cached = &traces->comparisons[traces->comparison_count++];
	struct comparison_side compared[2] = { { 0 }, { 0 } };

	for (size_t side = 0; side < 2; side++) {
		cached->sides[side] = sides[side];
		cached->names[side] = name_of_mark(traces, sides[side], sides[1 - side]);
		compared[side].trace = traces->slots[sides[side].trace].trace;
		compared[side].name = cached->names[side];
		if (sides[side].drill != NULL)
			compared[side].base = sides[side].drill->scope;
	}
	cached->comparison = comparison_new(&compared[SIDE_A], &compared[SIDE_B]);
	if (common)
		comparison_keep_common(cached->comparison);
	cached->swapped = false;
	return cached;
}

struct dataset traces_dataset(struct traces *traces, const struct compare_mode *compare_mode,
			      const struct drill_path *drill)
{
	const struct row_mark whole[2] = { { .trace = 0 }, { .trace = compare_mode->other } };
	struct dataset dataset = { .side_count = 1,
				   .indexes = { traces->path_count },
				   .generation = traces->generation };

	if (drill->pair != NULL || compare_mode->compare) {
		struct cached_comparison *cached =
			find_comparison(traces, drill->pair != NULL ? drill->pair->marks : whole,
					drill->pair == NULL && compare_mode->common);

		if (cached->swapped != compare_mode->swapped)
			comparison_swap(cached->comparison);
		dataset.swapped = cached->swapped = compare_mode->swapped;
		dataset.comparison = cached->comparison;
		dataset.side_count = 2;
		dataset.indexes[SIDE_A] = cached->sides[dataset.swapped].trace;
		dataset.indexes[SIDE_B] = cached->sides[!dataset.swapped].trace;
	}
	for (size_t side = 0; side < dataset.side_count; side++) {
		dataset.traces[side] = traces->slots[dataset.indexes[side]].trace;
		dataset.counts[side] = traces->slots[dataset.indexes[side]].counts;
	}
	return dataset;
}
