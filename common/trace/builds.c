#include "common/trace/builds.h"

#include <stdlib.h>

#include "common/base/string_builder.h"
#include "common/trace/datafile_private.h"
#include "common/tree/metric.h"

#define NAMES_SHOWN 10

size_t builds_count(const struct trace *trace)
{
	return trace->build_count;
}

const struct build *builds_at(const struct trace *trace, size_t index)
{
	return trace->builds[index].build;
}

bool builds_are_all(const struct trace *trace)
{
	return trace->build_count > 0 && trace->unit_count == 0;
}

const struct step *builds_find_step(const struct trace *trace, label_id name)
{
	const struct step *found = NULL;

	for (size_t i = 0; i < trace->build_count && (found == NULL || !found->critical); i++) {
		const struct step *step = build_find_step(builds_at(trace, i), name);

		if (step != NULL && (found == NULL || step->critical))
			found = step;
	}
	return found;
}

/* A run of Ninja with nothing to do may be too short to be a step. */
static bool ran_ninja(const struct build *build)
{
	for (uint32_t i = 0; i < build->step_count; i++)
		if (starts_with(build->steps[i].program, "ninja") ||
		    strcmp(build->steps[i].program, "samu") == 0)
			return true;
	return !build_is_from_log(build) && strstr(build->command, "ninja") != NULL;
}

/* NULL if no build ran Ninja. */
static const char *recording_of_ninja(const struct trace *trace)
{
	for (size_t i = 0; i < trace->build_count; i++)
		if (ran_ninja(builds_at(trace, i)))
			return trace->builds[i].datafile->path;
	return NULL;
}

static void drop_ninja_logs(struct trace *trace)
{
	const char *recording = trace->build_count > 1 ? recording_of_ninja(trace) : NULL;
	size_t kept = 0;

	for (size_t i = 0; i < trace->build_count; i++) {
		if (recording != NULL && build_is_from_log(builds_at(trace, i)))
			trace_remark(trace, trace->builds[i].datafile->path,
				     "Ninja's log is left out, as %s has recorded Ninja's steps",
				     recording);
		else
			trace->builds[kept++] = trace->builds[i];
	}
	trace->build_count = kept;
}

/* A copy that was made while the build ran is shorter, and gives way. */
void builds_drop_copies(struct trace *trace)
{
	struct map kept_by_id = { 0 };
	uint32_t kept = 0;

	for (size_t i = 0; i < trace->build_count; i++) {
		const struct held_build held = trace->builds[i];
		const uint64_t key = hash_bytes(&held.build->id, sizeof(uint64_t), held.build->run);
		const uint32_t at =
			held.build->id != 0 ? map_get_or_put(&kept_by_id, key, kept) : kept;
		struct held_build *place = &trace->builds[at];

		/* The first copy is enough to tell of. */
		if (at < kept && kept == i)
			trace_remark(trace, held.datafile->path,
				     "a build is also in %s, and counts once",
				     place->datafile->path);
		if (at == kept || held.build->whole.elapsed > place->build->whole.elapsed)
			*place = held;
		kept += at == kept;
	}
	trace->build_count = kept;
	map_free(&kept_by_id);
	drop_ninja_logs(trace);
}

static void add_to_summary(struct builds_summary *summary, const struct build *build)
{
	figures_add_cost(&summary->whole, &build->whole);
	for (uint32_t i = 0; i < build->step_count; i++)
		if (build->steps[i].kind == STEP_COMPILE || build->steps[i].unit != LABEL_NONE)
			summary->compile_cpu =
				saturating_add(summary->compile_cpu, build->steps[i].own.cpu);
	for (uint32_t i = 0; i < build->loss_count; i++)
		summary->losses[build->losses[i].kind]++;
	if (build->cores > summary->cores)
		summary->cores = build->cores;
	if (summary->status <= 0 && build->status != 0)
		summary->status = build->status;
	if (summary->commit != NULL && strcmp(summary->commit, build->commit) != 0)
		summary->commit = NULL;
	summary->unfinished |= build->unfinished;
}

static void take_means(struct builds_summary *summary, const int64_t *peaks)
{
	int64_t peak_sum = 0, peak_count = 0;
	struct figures *whole = &summary->whole;

	for (uint32_t i = 0; i < summary->run_count; i++) {
		peak_sum = saturating_add(peak_sum, peaks[i] >= 0 ? peaks[i] : 0);
		peak_count += peaks[i] >= 0;
	}
	if (peak_count > 0)
		summary->peak = peak_sum / peak_count;
	whole->elapsed /= summary->run_count;
	whole->cpu /= summary->run_count;
	whole->user /= summary->run_count;
	whole->system /= summary->run_count;
	summary->compile_cpu /= summary->run_count;
}

struct builds_summary builds_summary(const struct trace *trace)
{
	struct builds_summary summary = { .peak = BUILD_UNKNOWN };
	int64_t *peaks = xcalloc(trace->build_count + 1, sizeof(*peaks));
	struct map runs = { 0 };

	if (trace->build_count > 0 && *builds_at(trace, 0)->commit != '\0')
		summary.commit = builds_at(trace, 0)->commit;
	for (size_t i = 0; i < trace->build_count; i++) {
		const struct build *build = builds_at(trace, i);
		const uint32_t next = (uint32_t)runs.count;
		const uint32_t run = map_get_or_put(&runs, build->run, next);

		if (run == next || build->peak > peaks[run])
			peaks[run] = build->peak;
		add_to_summary(&summary, build);
	}
	summary.run_count = (uint32_t)runs.count;
	if (summary.run_count > 0)
		take_means(&summary, peaks);
	map_free(&runs);
	free(peaks);
	return summary;
}

struct builds_summary builds_summary_of(const struct build *build)
{
	struct held_build held = { .build = build };

	return builds_summary(&(struct trace){ .builds = &held, .build_count = 1 });
}

static void make_tree(const struct build *build, struct tree *tree)
{
	const label_id wall = label_get(LABEL_COUNTER, metric_table[METRIC_WALL_SHARE].counter);
	const label_id start = label_get(LABEL_COUNTER, metric_table[METRIC_START].counter);
	const label_id peak = label_get(LABEL_COUNTER, metric_table[METRIC_PEAK].counter);

	tree_reset(tree);
	tree->nodes[TREE_ROOT].self = build->rest;
	if (build->rest.elapsed != 0 || build->rest.cpu != 0)
		tree_add_count(tree, TREE_ROOT, wall, build->rest.elapsed);
	for (uint32_t i = 0; i < build->step_count; i++) {
		const struct step *step = &build->steps[i];
		const uint32_t parent = step->unit != LABEL_NONE
						? tree_append(tree, TREE_ROOT, step->unit, false)
						: TREE_ROOT;
		const uint32_t node = tree_append(tree, parent, step->name, false);

		figures_add_cost(&tree->nodes[node].self, &step->own);
		figures_add_calls(&tree->nodes[node].self,
				  &(struct figures){ .calls = 1, .known = HAS_CALLS });
		tree_add_count(tree, node, wall, step->wall_share);
		tree_add_count(tree, node, start, step->start);
		if (step->peak >= 0)
			tree_add_count(tree, node, peak, step->peak);
	}
}

void builds_visit(const struct trace *trace, const struct unit_visitor *visitor)
{
	struct tree tree = { 0 };

	for (size_t i = 0; i < trace->build_count; i++) {
		const struct held_build *held = &trace->builds[i];
		const struct unit whole = { .name = label_get(LABEL_UNIT, ""),
					    .run = held->build->run,
					    .file = held->datafile->path,
					    .finished = true };

		if (visitor->wants != NULL && !visitor->wants(visitor->context, 0, &whole))
			continue;
		make_tree(held->build, &tree);
		visitor->visit(visitor->context, 0, &whole, &tree);
		if (visitor->leave != NULL)
			visitor->leave(visitor->context, 0, &whole);
	}
	tree_free(&tree);
}

/* The losses that share a kind and a reason. */
struct loss_group {
	const struct build_loss *first;
	struct string_builder names;
	size_t count;
};

static char *describe_group(const struct loss_group *group)
{
	const bool one = group->count == 1;
	struct string_builder line = { 0 };

	string_builder_add(&line, "%s", group->names.text);
	if (group->count > NAMES_SHOWN)
		string_builder_add(&line, " and %zu more (--format json lists all)",
				   group->count - NAMES_SHOWN);
	string_builder_add(&line, " %s: %s",
			   group->first->kind == LOSS_FAILED ? "failed"
			   : one			     ? "was not recorded"
							     : "were not recorded",
			   group->first->reason);
	return string_builder_finish(&line);
}

void builds_describe_trouble(const struct build *build, struct strings *lines)
{
	struct loss_group *groups = xcalloc(build->loss_count, sizeof(*groups));
	struct map by_reason = { 0 };
	uint32_t count = 0;

	for (uint32_t i = 0; i < build->loss_count; i++) {
		const struct build_loss *loss = &build->losses[i];
		const uint64_t key =
			(uint64_t)(uintptr_t)loss->reason * LOSS_KIND_COUNT + loss->kind;
		struct loss_group *group = &groups[map_get_or_put(&by_reason, key, count)];

		if (group->count++ == 0)
			groups[count++].first = loss;
		if (group->count <= NAMES_SHOWN)
			string_builder_add(&group->names, "%s%s", group->count > 1 ? ", " : "",
					   loss->unit);
	}
	for (uint32_t i = 0; i < count; i++) {
		strings_take(lines, describe_group(&groups[i]));
		free(groups[i].names.text);
	}
	/* Last, as the viewer shows only the first line, and gives the status by itself. */
	if (build->status > 0)
		strings_add(lines, "the command failed with status %d", (int)build->status);
	map_free(&by_reason);
	free(groups);
}
