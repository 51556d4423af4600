/* One unit's headers, each with its own time, and the includes between them. */
#ifndef ADVICE_HEADER_GRAPH_H
#define ADVICE_HEADER_GRAPH_H

#include "common/advice/instance_tree.h"
#include "common/trace/trace.h"
#include "common/tree/metric.h"

/* The unit's own file. */
#define HEADER_GRAPH_ROOT 0
#define HEADER_GRAPH_NONE UINT32_MAX

struct graph_file {
	label_id label;	     /* one for all spellings of the path; at the root, the unit's name */
	bool is_system;	     /* not one of the project's own files */
	uint32_t first_edge; /* its edges end where the next file's begin */
	int64_t time;	     /* of all that ran while it was read, less the headers inside it */
	int64_t deferred; /* of the instances that only its code asks for, made at the unit's end */
};

struct graph_edge {
	uint32_t from, to;
	struct pt_include include; /* with the files' labels */
};

struct header_graph {
	const struct unit *unit;
	int64_t total; /* the unit's time */
	/* Else the trace has no include graph, and the edges show only how the headers nested. */
	bool is_whole;
	struct graph_file *files; /* and one more, which ends the last one's edges */
	struct graph_edge *edges; /* ordered by `from` and line; no two are the same */
	uint32_t file_count, edge_count;
	struct map indexes;		     /* of the files, by label */
	struct instance_tree instances;	     /* empty if the recorder said too little about them */
	const struct attributes *attributes; /* the trace's */
};

/* What a unit would save if it did not have the file. */
static inline int64_t graph_file_weight(const struct graph_file *file)
{
	return saturating_add(file->time, file->deferred);
}

/* The label that graphs have for a header. */
label_id header_graph_label(label_id header);

typedef void header_graph_visitor(void *context, unsigned worker, struct header_graph *graph);

/* Shows each unit's graph to `visit`, on all cores. Returns false if cancelled. */
bool header_graph_visit_units(struct trace *trace, enum metric clock, header_graph_visitor *visit,
			      void *context, const struct progress *progress);

/*
 * For each file, the last edge of a shortest chain from the root that does not take `avoided`; or
 * HEADER_GRAPH_NONE. The caller frees the array.
 */
uint32_t *header_graph_search(const struct header_graph *graph, uint32_t avoided);
/* The directive as people write it, `#include <vector>`, for the caller to free. */
char *header_graph_spell(const struct pt_include *include);

#endif
