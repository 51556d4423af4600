#include "tui/record/compiles.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "common/base/monotonic.h"
#include "common/tree/metric.h"
#include "tui/record/base/source_names.h"
#include "tui/record/watch/open_time.h"
#include "tui/record/watch/totals.h"

#define NS_PER_SECOND INT64_C(1000000000)
/* How far from a process's life a file's time may lie, if that process wrote it. */
#define FILE_TIME_SLACK_NS (2 * NS_PER_SECOND)

/* Lists of the steps that share a key, latest first. */
struct step_lists {
	struct map first;
	uint32_t *next;
};

struct matching {
	struct watched_set *set;
	struct step_lists by_pid, by_source;
	uint32_t *unit_counts; /* by step */
	int64_t *written;      /* by compile: when its trace was last written */
};

static void list_step(struct step_lists *lists, uint64_t key, uint32_t step)
{
	lists->next[step] = map_get(&lists->first, key);
	map_put(&lists->first, key, step);
}

static uint64_t key_of_path(const char *path)
{
	return hash_bytes(path, strlen(path), 0);
}

static void list_steps(struct matching *matching)
{
	struct build *build = matching->set->build;

	for (uint32_t i = 0; i < build->step_count; i++) {
		const struct watched *process = &matching->set->items[i];

		build->steps[i].unit = LABEL_NONE;
		list_step(&matching->by_pid, (uint64_t)process->pid, i);
		if (process->role == TOOL_UNKNOWN || process->source == NULL ||
		    process->has_compiler)
			continue;

		char *path = source_names_absolute(build->steps[i].directory, process->source);

		list_step(&matching->by_source, key_of_path(path), i);
		free(path);
	}
}

/* From the start of the build. */
static int64_t time_written(const struct watched_set *set, const char *path)
{
	struct stat status;
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	if (stat(path, &status) == -1)
		status.st_mtim = now;
	return monotonic_ns() - set->began - (now.tv_sec - status.st_mtim.tv_sec) * NS_PER_SECOND -
	       (now.tv_nsec - status.st_mtim.tv_nsec);
}

/* Pids come round again, and a source may be compiled twice: the time tells which step it was. */
static uint32_t nearest_step(const struct matching *matching, const struct step_lists *lists,
			     uint64_t key, int64_t time)
{
	uint32_t nearest = STEP_NONE;
	int64_t least = FILE_TIME_SLACK_NS;

	for (uint32_t i = map_get(&lists->first, key); i != MAP_MISSING; i = lists->next[i]) {
		const struct step *step = &matching->set->build->steps[i];
		const int64_t distance = time < step->start ? step->start - time
					 : time > step->end && !step->unfinished ? time - step->end
										 : 0;

		if (distance < least &&
		    (lists == &matching->by_pid || matching->unit_counts[i] == 0)) {
			nearest = i;
			least = distance;
		}
	}
	return nearest;
}

static pid_t pid_of(const struct unit *unit)
{
	const char *pid = unit_meta(unit, PT_META_PID);

	return pid != NULL ? (pid_t)strtol(pid, NULL, 10) : 0;
}

/* libptrec names a trace PROGRAM-PID-NUMBER.pt. */
static const char *program_of(struct build *build, const struct unit *unit)
{
	const char *name = basename(unit->file);
	char *pid = xasprintf("-%d-", (int)pid_of(unit));
	const char *end = strstr(name, pid);

	free(pid);
	return end != NULL ? build_text(build, (struct slice){ name, (size_t)(end - name) }) : "";
}

static uint32_t add_unseen_step(struct watched_set *set, const struct unit *unit, uint32_t parent,
				int64_t end)
{
	const struct step *above = &set->build->steps[parent];

	if (end > above->end && !above->unfinished)
		end = above->end;

	const uint32_t index = watched_add(set, pid_of(unit), parent, end - unit->whole.elapsed);

	watched_close(set, index, end);
	set->items[index].unseen = true;
	set->build->steps[index].program = program_of(set->build, unit);
	if (set->items[parent].role == TOOL_DRIVER) {
		set->items[parent].has_compiler = true;
		set->build->steps[parent].kind = STEP_OTHER;
	}
	return index;
}

/* By its source, for a compiler whose pid is not told, or is that of another namespace. */
static uint32_t match_without_pid(struct matching *matching, const struct compile *compile,
				  int64_t time)
{
	struct watched_set *set = matching->set;
	const pid_t pid = pid_of(compile->unit);
	const uint32_t twin = pid != 0 ? map_get(&set->by_pid, (uint64_t)pid) : MAP_MISSING;
	const uint32_t found = compile->path != NULL
				       ? nearest_step(matching, &matching->by_source,
						      key_of_path(compile->path), time)
				       : STEP_NONE;

	if (found != STEP_NONE && set->build->steps[found].kind == STEP_COMPILE)
		return found;
	if (twin != MAP_MISSING && set->items[twin].unseen)
		return twin; /* made for another unit of the same process */
	return add_unseen_step(set, compile->unit, found != STEP_NONE ? found : 0, time);
}

static void name_step(struct build *build, const struct compile *compile)
{
	struct step step = build->steps[compile->step];

	step.kind = step.kind == STEP_OTHER ? STEP_COMPILE : step.kind;
	step.unit = label_get(LABEL_UNIT, compile->name);
	if (compile->alone && step.kind == STEP_COMPILE)
		step.target = compile->name;
	build_put_step(build, compile->step, &step);
}

void compiles_match(struct watched_set *set, struct compile *compiles, size_t count)
{
	const size_t room = set->build->step_count + count;
	struct matching matching = { .set = set,
				     .by_pid.next = xcalloc(room, sizeof(uint32_t)),
				     .by_source.next = xcalloc(room, sizeof(uint32_t)),
				     .unit_counts = xcalloc(room, sizeof(uint32_t)),
				     .written = xcalloc(count, sizeof(int64_t)) };

	list_steps(&matching);
	for (size_t i = 0; i < count; i++) {
		matching.written[i] = time_written(set, compiles[i].unit->file);
		compiles[i].step =
			nearest_step(&matching, &matching.by_pid,
				     (uint64_t)pid_of(compiles[i].unit), matching.written[i]);
		if (compiles[i].step != STEP_NONE)
			matching.unit_counts[compiles[i].step]++;
	}
	for (size_t i = 0; i < count; i++) {
		if (compiles[i].step == STEP_NONE) {
			compiles[i].step =
				match_without_pid(&matching, &compiles[i], matching.written[i]);
			matching.unit_counts[compiles[i].step]++;
		}
	}
	for (size_t i = 0; i < count; i++) {
		compiles[i].alone = matching.unit_counts[compiles[i].step] == 1;
		name_step(set->build, &compiles[i]);
	}
	map_free(&matching.by_pid.first);
	map_free(&matching.by_source.first);
	free(matching.by_pid.next);
	free(matching.by_source.next);
	free(matching.unit_counts);
	free(matching.written);
}

/* A compiler may have measured its own peak, to the very end. */
static void share_peak(struct step *step, struct tree *tree)
{
	const label_id peak = label_get(LABEL_COUNTER, metric_table[METRIC_PEAK].counter);

	if (step->peak >= 0)
		tree_add_count(tree, TREE_ROOT, peak, step->peak);
	for (uint32_t at = tree->nodes[TREE_ROOT].first_count; at != TREE_NO_COUNT;
	     at = tree->counts[at].next)
		if (tree->counts[at].counter == peak)
			step->peak = tree->counts[at].value;
}

bool compiles_died(const struct build *build, const struct compile *compile)
{
	const struct step *step = &build->steps[compile->step];

	return !compile->unit->finished && !step->unfinished && step->status != 0;
}

int64_t compiles_death(const struct watched_set *set, const struct compile *compile)
{
	const struct step *step = &set->build->steps[compile->step];

	return step->unfinished || set->items[compile->step].unseen ? 0 : set->began + step->end;
}

void compiles_complete(struct watched_set *set, const struct rusage *usage,
		       const struct trace *trace, const struct compile *compile, struct tree *tree)
{
	struct watched *process = &set->items[compile->step];
	struct step *step = &set->build->steps[compile->step];
	const int64_t death = compiles_death(set, compile);
	const char *compiler = unit_meta(compile->unit, PT_META_COMPILER);
	struct figures recorded = { 0 };

	share_peak(step, tree);
	for (size_t i = 0; i < tree->node_count; i++)
		figures_add_cost(&recorded, &tree->nodes[i].self);
	if (!(recorded.known & HAS_CPU))
		recorded = compile->unit->whole;
	watched_add_recorded(set, compile->step, &recorded);
	if (compile->unit->settled_ns != 0 && compile->alone && death != 0) {
		totals_add_unread_time(set, usage);
		if (process->is_lld)
			open_time_add_to_link(tree, trace, compile->unit, death, &step->own);
		else
			open_time_add(tree, death - compile->unit->settled_ns, &step->own);
	}
	if (compiler != NULL && starts_with(compiler, "LLD "))
		open_time_drop_waits(tree);
}
