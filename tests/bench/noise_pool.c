#include "tests/bench/noise_pool.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "common/load/load.h"
#include "common/trace/builds.h"
#include "common/trace/save.h"

static struct trace *must_load(const char *path)
{
	char *error;
	struct trace *trace = load_trace(&path, 1, NULL, &error);

	if (!trace)
		errx(2, "%s", error);
	return trace;
}

/* A saved unit has summaries, which make most queries several times quicker. */
static struct datafile *save_alone(struct trace *trace, uint32_t run, const char *path)
{
	struct save *save = save_begin(path);

	if (!save)
		err(2, "%s", path);
	for (size_t i = 0; i < trace_unit_count(trace); i++)
		if (trace_unit(trace, i)->run == run)
			save_unit(save, trace, i, &(struct unit_edit){ .run = run });
	if (run < builds_count(trace))
		save_build(save, builds_at(trace, run), run);
	if (save_commit(save) == -1)
		err(2, "%s", path);

	struct trace *saved = must_load(path);
	struct datafile *datafile = datafile_retain(trace_datafile(saved, 0));

	trace_free(saved);
	return datafile;
}

static void add_timers(struct pool_run *run, struct trace *trace, size_t unit)
{
	struct tree tree = { 0 };

	trace_read_unit(trace, unit, &tree);
	tree_merge(&run->tree, &tree, PT_TIMERS_ONLY);
	for (uint32_t node = 0; node < tree.node_count; node++)
		run->cpu += tree.nodes[node].aside ? 0 : tree.nodes[node].self.cpu;
	tree_free(&tree);
}

struct pool noise_pool_read(const char *directory, const char *variant)
{
	char *path = xasprintf("%s/%s.pt", directory, variant);
	struct trace *trace = must_load(path);
	const struct pool pool = { xcalloc(trace_run_count(trace), sizeof(*pool.runs)),
				   trace_run_count(trace) };

	for (uint32_t i = 0; i < pool.count; i++) {
		struct pool_run *run = &pool.runs[i];
		char *alone = xasprintf("%s/%s/run%u.pt", directory, variant, i);

		run->round = i;
		tree_reset(&run->tree);
		for (size_t unit = 0; unit < trace_unit_count(trace); unit++)
			if (trace_unit(trace, unit)->run == i)
				add_timers(run, trace, unit);
		if (run->cpu == 0)
			errx(2, "%s: run %u has no CPU time", path, i + 1);
		run->datafile = save_alone(trace, i, alone);
		free(alone);
	}
	trace_free(trace);
	free(path);
	return pool;
}

void noise_pool_free(struct pool *pool)
{
	for (uint32_t i = 0; i < pool->count; i++) {
		tree_free(&pool->runs[i].tree);
		datafile_release(pool->runs[i].datafile);
	}
	free(pool->runs);
}

static struct datafile *slowed_copy(const struct pool_run *run, const struct pool_choice *choice)
{
	struct datafile *datafile = datafile_new("run");
	struct tree slowed = { 0 };

	tree_reset(&slowed);
	tree_merge(&slowed, &run->tree, PT_TIMERS_ONLY);
	for (struct node *node = slowed.nodes; node < slowed.nodes + slowed.node_count; node++) {
		if (node->label != choice->slowed || node->aside)
			continue;
		node->self.elapsed = llround((double)node->self.elapsed * choice->factor);
		node->self.cpu = llround((double)node->self.cpu * choice->factor);
		node->self.user =
			node->self.known & HAS_SPLIT ? node->self.cpu - node->self.system : 0;
	}
	datafile_add_unit(datafile, "unit.c", &slowed)->run = run->round;
	tree_free(&slowed);
	return datafile;
}

struct trace *noise_pool_trace(const struct pool_choice *choice)
{
	struct datafile **datafiles = xcalloc(choice->count, sizeof(*datafiles));

	for (uint32_t i = 0; i < choice->count; i++) {
		const struct pool_run *run = choice->runs[i];

		datafiles[i] = choice->slowed != LABEL_NONE ? slowed_copy(run, choice)
							    : datafile_retain(run->datafile);
	}

	struct trace *trace = trace_from_datafiles("runs", datafiles, choice->count);

	free(datafiles);
	return trace;
}
