#include "common/advice/rebuild.h"

#include "common/advice/header_graph.h"

struct search {
	label_id header;
	struct rebuild found[PARALLEL_MAX_WORKERS];
};

static void add(struct rebuild *sum, const struct rebuild *more)
{
	sum->unit_count += more->unit_count;
	sum->time = saturating_add(sum->time, more->time);
	sum->total = saturating_add(sum->total, more->total);
	sum->is_lower_bound |= more->is_lower_bound;
}

static void visit(void *context, unsigned worker, struct header_graph *graph)
{
	struct search *search = context;
	const bool has = map_get(&graph->indexes, search->header) != MAP_MISSING;

	add(&search->found[worker], &(struct rebuild){ has, has ? graph->total : 0, graph->total,
						       !has && !graph->is_whole });
}

bool rebuild_find(struct trace *trace, label_id header, enum metric clock, struct rebuild *rebuild,
		  const struct progress *progress)
{
	struct search search = { .header = header_graph_label(header) };
	const uint32_t runs = trace_run_count(trace);

	if (!header_graph_visit_units(trace, clock, visit, &search, progress))
		return false;
	*rebuild = (struct rebuild){ 0 };
	for (size_t worker = 0; worker < PARALLEL_MAX_WORKERS; worker++)
		add(rebuild, &search.found[worker]);
	rebuild->unit_count = (rebuild->unit_count + runs - 1) / runs;
	rebuild->time /= runs;
	rebuild->total /= runs;
	return true;
}
