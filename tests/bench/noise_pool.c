#include "tests/bench/noise_pool.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "common/load/load.h"
#include "common/trace/builds.h"

static struct datafile *datafile_of(const struct tree *tree, uint32_t run)
{
	struct datafile *datafile = datafile_new("run");

	datafile_add_unit(datafile, "unit", tree)->run = run;
	return datafile;
}

static void add_build(struct datafile *datafile, const struct build *recorded, uint32_t run)
{
	struct build *build = build_new();

	build->run = run;
	build->status = recorded->status;
	build->whole = recorded->whole;
	datafile_add_build(datafile, build);
}

struct pool noise_pool_read(const char *directory, const char *variant)
{
	char *path = xasprintf("%s/%s.pt", directory, variant), *error;
	struct trace *trace = load_trace((const char *const *)&path, 1, NULL, &error);

	if (!trace)
		errx(2, "%s", error);

	const struct pool pool = { xcalloc(trace_unit_count(trace), sizeof(*pool.runs)),
				   (uint32_t)trace_unit_count(trace) };

	for (uint32_t i = 0; i < pool.count; i++) {
		struct pool_run *run = &pool.runs[i];

		trace_read_unit(trace, i, &run->tree);
		for (uint32_t node = 0; node < run->tree.node_count; node++)
			run->cpu +=
				run->tree.nodes[node].aside ? 0 : run->tree.nodes[node].self.cpu;
		if (run->cpu == 0)
			errx(2, "%s: run %u has no CPU time", path, i + 1);
		run->datafile = datafile_of(&run->tree, i);
		if (builds_count(trace) == pool.count)
			add_build(run->datafile, builds_at(trace, i), i);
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

static void slow_down(struct tree *slowed, const struct tree *run, label_id timer, double factor)
{
	tree_reset(slowed);
	tree_merge(slowed, run, PT_TIMERS_ONLY);
	for (struct node *node = slowed->nodes; node < slowed->nodes + slowed->node_count; node++) {
		if (node->label != timer || node->aside)
			continue;
		node->self.elapsed = llround((double)node->self.elapsed * factor);
		node->self.cpu = llround((double)node->self.cpu * factor);
		node->self.user =
			node->self.known & HAS_SPLIT ? node->self.cpu - node->self.system : 0;
	}
}

struct trace *noise_pool_trace(const struct pool_choice *choice)
{
	struct datafile **datafiles = xcalloc(choice->count, sizeof(*datafiles));
	struct tree slowed = { 0 };

	for (uint32_t i = 0; i < choice->count; i++) {
		const uint32_t number = (choice->first + i) % choice->pool->count;
		const struct pool_run *run = &choice->pool->runs[number];

		if (choice->slowed != LABEL_NONE)
			slow_down(&slowed, &run->tree, choice->slowed, choice->factor);
		datafiles[i] = choice->slowed != LABEL_NONE ? datafile_of(&slowed, number)
							    : datafile_retain(run->datafile);
	}

	struct trace *trace = trace_from_datafiles("runs", datafiles, choice->count);

	tree_free(&slowed);
	free(datafiles);
	return trace;
}
